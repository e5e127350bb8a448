package io.tallyboard.server.node;

import io.tallyboard.core.shard.Projection;
import java.util.List;
import java.util.function.Consumer;

/** What runs the ledger: one machine over RocksDB, or a cluster. Its settings can be read before it is started. */
public interface Host extends AutoCloseable {
    void start(List<Projection.Factory> projections, Consumer<Committed> onCommit);

    Shards shards();

    Recorder recorder();

    Settings settings();

    /** Finishes what it has taken in, and releases its stores. */
    @Override
    void close();
}
