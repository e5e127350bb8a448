package io.tallyboard.server.ledger;

import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.node.Host;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ledger on one machine, in three RocksDB stores of which only {@code ledger} cannot be rebuilt. */
public final class LocalHost implements Host, Shards {
    private record Running(LedgerKeeper keeper, LedgerWriter writer) {}

    private final DataDirectory data;
    private final ZoneId zone;
    private final Clock clock;
    private final LedgerStore events;
    private final Settings settings;
    private volatile @Nullable Running running;

    public LocalHost(DataDirectory data, ZoneId zone, Clock clock) {
        this.data = data;
        this.zone = zone;
        this.clock = clock;
        RocksStore.loadLibrary(data.folder("native"));
        events = LedgerStore.open(data);
        settings = new StoredSettings(events);
    }

    @Override
    public void start(List<Projection.Factory> projections, Consumer<Committed> onCommit) {
        LedgerKeeper keeper = new LedgerKeeper(data, events, zone, projections, clock);
        keeper.open();
        LedgerWriter writer = new LedgerWriter(keeper, clock, onCommit);
        running = new Running(keeper, writer);
        writer.start();
        events.startChecking();
    }

    /** Copies the ledger, with the settings in it, to a new folder. Returns the number of a write that the copy holds. */
    public long checkpoint(Path folder) {
        if (events.isDamaged()) {
            throw new Problem(
                    409, "The ledger is damaged, so a backup of it could not be restored. Keep the older backups.");
        }
        long acknowledged = events.sequence();
        events.checkpoint(folder);
        return acknowledged;
    }

    /** Reads all of a checkpoint, and throws unless it is whole. Its files are the ledger's own, and so is their damage. */
    public void verify(Path checkpoint, long acknowledged) {
        try {
            LedgerCheck.whole(checkpoint, acknowledged);
        } catch (StoreException e) {
            if (e.isDamage()) {
                events.markDamaged(e);
            }
            throw e;
        }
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
        LedgerKeeper keeper = running().keeper();
        try {
            return List.of(keeper.await().shard().ask(question));
        } catch (StoreException e) {
            keeper.noticed(e);
            boolean lost = e.isDamage() && events.isDamaged();
            throw Problem.unavailable(
                    lost ? LedgerKeeper.DAMAGED : "The figures cannot be read for now: " + e.getMessage() + ".");
        }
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
        return running().keeper().status();
    }

    @Override
    public void close() {
        try {
            if (running != null) {
                running.writer().stop();
                running.keeper().close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        events.close();
    }

    private Running running() {
        return Objects.requireNonNull(running, "the host has not been started");
    }
}
