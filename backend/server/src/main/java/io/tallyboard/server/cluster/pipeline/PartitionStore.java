package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.store.Changes;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.DerivedStores;
import io.tallyboard.server.data.RocksStore;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Objects;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.BatchingStateRestoreCallback;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.query.Position;
import org.jspecify.annotations.Nullable;

/**
 * One partition's state, as a Kafka Streams state store: a log that the changelog backs, and what is derived from it.
 * Both lie in the task's folder, so when Streams distrusts the one and wipes it, the other goes too.
 */
final class PartitionStore<H extends Hosted> implements StateStore {
    private record Files(InternalProcessorContext<?, ?> context, RocksStore events, RocksStore derived) {
        int partition() {
            return context.taskId().partition();
        }
    }

    private final PartitionStores<H> stage;
    private @Nullable Files files;
    private @Nullable H hosted;
    private boolean checkpointed = true;

    PartitionStore(PartitionStores<H> stage) {
        this.stage = stage;
    }

    /** The index or shard, opened if need be. Only for a partition that is restored and is this node's to work on. */
    synchronized H open() {
        if (hosted == null) {
            Files open = files();
            hosted = stage.opener()
                    .open(open.partition(), new ChangeloggedStore(open.events(), this::log), open.derived());
        }
        return hosted;
    }

    @Override
    public synchronized void init(StateStoreContext context, StateStore root) {
        Path folder = context.stateDir().toPath();
        RocksStore events = new RocksStore(folder.resolve("log"), RocksStore.Durability.REPLICATED);
        try {
            RocksStore derived = DerivedStores.open(folder.resolve("derived"), stage.derivedWith());
            // Streams has no public way for a store of one's own to write to its changelog.
            files = new Files((InternalProcessorContext<?, ?>) context, events, derived);
        } catch (RuntimeException e) {
            events.close();
            throw e;
        }
        stage.arrived(files.partition(), this);
        context.register(root, (BatchingStateRestoreCallback) this::restore);
    }

    /** Streams calls it just before it writes a checkpoint, which says that all so far is committed and on disk. */
    @Override
    public synchronized void flush() {
        files().events().flush();
        checkpointed = true;
    }

    @Override
    public synchronized void close() {
        Files open = files;
        if (open == null) {
            return;
        }
        stage.left(open.partition(), this);
        try {
            release();
        } finally {
            files = null;
            open.derived().close();
            open.events().close();
        }
    }

    @Override
    public String name() {
        return stage.name();
    }

    @Override
    public boolean persistent() {
        return true;
    }

    @Override
    public synchronized boolean isOpen() {
        return files != null;
    }

    /** A store that was worked on here may turn into a standby, and what was open on it then falls behind. */
    private synchronized void restore(Collection<KeyValue<byte[], byte[]>> records) {
        release();
        Changes changes = new Changes();
        for (KeyValue<byte[], byte[]> record : records) {
            if (record.value == null) {
                changes.delete(record.key);
            } else {
                changes.put(record.key, record.value);
            }
        }
        files().events().write(changes);
    }

    private void log(byte[] key, byte @Nullable [] value) {
        InternalProcessorContext<?, ?> context = files().context();
        if (checkpointed) {
            // Streams 4.1 leaves the checkpoint of a restoration in place. After a crash it would then trust these
            // files, with whatever uncommitted events had reached them.
            DataDirectory.delete(context.stateDir().toPath().resolve(".checkpoint"));
            checkpointed = false;
        }
        context.logChange(name(), Bytes.wrap(key), value, context.currentSystemTimeMs(), Position.emptyPosition());
    }

    private void release() {
        H open = hosted;
        hosted = null;
        if (open != null) {
            open.close();
        }
    }

    private Files files() {
        return Objects.requireNonNull(files, "the store is closed");
    }
}
