package io.tallyboard.server.ledger;

import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.Question;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.DerivedStores;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.node.Host;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ledger on one machine, in three RocksDB stores of which only {@code ledger} cannot be rebuilt. */
public final class LocalHost implements Host, Shards {
    private record Running(Ledger ledger, LedgerWriter writer) {}

    private final Clock clock;
    private final RocksStore events;
    private final RocksStore index;
    private final RocksStore derived;
    private final Settings settings;
    private volatile @Nullable Running running;

    public LocalHost(DataDirectory data, ZoneId zone, Clock clock) {
        this.clock = clock;
        RocksStore.loadLibrary(data.folder("native"));
        events = new RocksStore(data.folder("ledger"), RocksStore.Durability.SYNCED);
        index = DerivedStores.open(data.folder("derived").resolve("index"), "");
        derived = DerivedStores.open(data.folder("derived").resolve("state"), zone.getId());
        settings = new StoredSettings(events);
    }

    @Override
    public void start(List<Projection.Factory> projections, Consumer<Committed> onCommit) {
        Ledger ledger = new Ledger(new Ledger.Stores(events, index, derived), projections, clock.millis());
        LedgerWriter writer = new LedgerWriter(ledger, clock, onCommit);
        running = new Running(ledger, writer);
        writer.start();
    }

    @Override
    public Shards shards() {
        return this;
    }

    @Override
    public Recorder recorder() {
        return submission -> running().writer().record(submission);
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public <A> List<A> ask(Question<A> question) {
        return List.of(running().ledger().shard().ask(question));
    }

    @Override
    public boolean leads() {
        return true;
    }

    @Override
    public boolean isCluster() {
        return false;
    }

    @Override
    public NodeStatus status() {
        return running().writer().status();
    }

    @Override
    public void close() {
        try {
            if (running != null) {
                running.writer().stop();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        derived.close();
        index.close();
        events.close();
    }

    private Running running() {
        return Objects.requireNonNull(running, "the host has not been started");
    }
}
