package io.tallyboard.server.ledger;

import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.DerivedStores;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.StartRefused;
import io.tallyboard.server.web.Problem;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ledger in service. A failed write may or may not have reached the disk, so every fault has the same cure as a
 * crash: open the stores afresh and replay. Until that can work, readers go on with what is in memory.
 */
final class LedgerKeeper implements AutoCloseable {
    static final String DERIVED = "derived";
    static final String DAMAGED = "The ledger is damaged; restore a backup.";
    private static final String REBUILDING = "The figures are being rebuilt from the ledger.";

    private static final Logger LOG = Logger.getLogger(LedgerKeeper.class);
    private static final long SPARE_DISK_BYTES = 4L << 20;
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long READER_PATIENCE_SECONDS = 2;

    private final DataDirectory data;
    private final LedgerStore events;
    private final ZoneId zone;
    private final List<Projection.Factory> projections;
    private final Clock clock;

    private final List<RocksStore> derivedStores = new ArrayList<>();
    private final AtomicReference<@Nullable StoreException> fault = new AtomicReference<>();
    /** Incomplete while the derived state is being opened or rebuilt. */
    private volatile CompletableFuture<Ledger> current = new CompletableFuture<>();

    private long nextTryNanos = System.nanoTime();

    LedgerKeeper(
            DataDirectory data, LedgerStore events, ZoneId zone, List<Projection.Factory> projections, Clock clock) {
        this.data = data;
        this.events = events;
        this.zone = zone;
        this.projections = projections;
        this.clock = clock;
    }

    void open() {
        events.onFailure(failure -> {
            if (failure.isDamage()) {
                events.markDamaged(failure);
            } else {
                report(failure);
            }
        });
        try {
            current.complete(openOrRebuild());
        } catch (StoreException e) {
            throw e.isDamage()
                    ? LedgerCheck.refusal(data, e)
                    : new StartRefused("cannot use " + data.root() + ": " + e.getMessage());
        }
    }

    /** For readers, who wait a little for one that is being opened. */
    Ledger await() {
        try {
            return current.get(READER_PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("The server is stopping.");
        } catch (ExecutionException | TimeoutException e) {
            throw Problem.unavailable(events.isDamaged() ? DAMAGED : REBUILDING);
        }
    }

    @Nullable
    Ledger inService() {
        return current.getNow(null);
    }

    /** For a ledger whose memory can no longer be trusted. */
    void withdraw(StoreException failure) {
        if (current.isDone()) {
            current = new CompletableFuture<>();
        }
        report(failure);
    }

    /** Why events cannot be stored now, if they cannot. */
    @Nullable
    StoreException fault() {
        return fault.get();
    }

    NodeStatus status() {
        StoreException failure = fault.get();
        if (events.isDamaged()) {
            return NodeStatus.degraded(DAMAGED);
        }
        if (failure == null) {
            return NodeStatus.OK;
        }
        return NodeStatus.degraded(
                failure.isDamage() ? REBUILDING : "Events cannot be stored: " + failure.getMessage() + ".");
    }

    /** The stores report their own failures. This takes those that only the core can see, such as a missing key.
     * With a damaged ledger that is no reason to discard the figures, which could not be rebuilt. */
    void noticed(StoreException failure) {
        if (failure.isDamage() && failure.getCause() == null && !events.isDamaged()) {
            report(failure);
        }
    }

    /** On the writer's thread. Does nothing while there is no hope, so it may be called often. */
    void recover() {
        StoreException failure = fault.get();
        if (failure == null || System.nanoTime() - nextTryNanos < 0 || !hasRoom()) {
            return;
        }
        try {
            events.reopen();
            withdraw(failure);
            closeDerivedStores();
            if (failure.isDamage()) {
                DataDirectory.delete(data.root().resolve(DERIVED));
            }
            current.complete(openOrRebuild());
            LOG.info("Storage works again, and events are accepted");
        } catch (StoreException e) {
            fault.set(e);
            if (e.isDamage()) {
                events.markDamaged(e);
            }
        }
        // A damaged ledger will not mend itself.
        nextTryNanos = System.nanoTime() + (events.isDamaged() ? 600 * RETRY_NANOS : RETRY_NANOS);
    }

    @Override
    public void close() {
        closeDerivedStores();
    }

    private void report(StoreException failure) {
        if (fault.getAndUpdate(known -> known == null || failure.isDamage() ? failure : known) == null) {
            String what = failure.isDamage() ? "Derived state is damaged, and will be rebuilt" : "Storage has failed";
            LOG.errorf("%s; events are refused meanwhile: %s", what, RocksStore.detailOf(failure));
        }
    }

    /** Opening writes out what the stores hold in memory. To try it with too little room would cost readers theirs. */
    private boolean hasRoom() {
        long unflushed = events.unflushedBytes()
                + derivedStores.stream().mapToLong(RocksStore::unflushedBytes).sum();
        return data.root().toFile().getUsableSpace() >= unflushed + SPARE_DISK_BYTES;
    }

    /** Damage that a rebuild from nothing meets again is the ledger's own. */
    private Ledger openOrRebuild() {
        try {
            return openLedger();
        } catch (RuntimeException e) {
            if (events.isDamaged() || (e instanceof StoreException failure && !failure.isDamage())) {
                throw e;
            }
            LOG.warnf("Derived state is unusable, and is rebuilt from the ledger: %s", e.getMessage());
            closeDerivedStores();
            DataDirectory.delete(data.root().resolve(DERIVED));
            return openLedger();
        }
    }

    private Ledger openLedger() {
        Path folder = derivedFolder();
        RocksStore index = openDerived(folder.resolve("index"), "");
        RocksStore state = openDerived(folder.resolve("state"), zone.getId());
        Ledger ledger = new Ledger(new Ledger.Stores(events, index, state), projections, clock.millis());
        fault.set(null);
        derivedStores.forEach(store -> store.onFailure(this::report));
        return ledger;
    }

    private Path derivedFolder() {
        try {
            return data.folder(DERIVED);
        } catch (UncheckedIOException e) {
            throw StoreException.unavailable("the folder for derived state cannot be made", e);
        }
    }

    private RocksStore openDerived(Path folder, String dependsOn) {
        RocksStore store = DerivedStores.open(folder, dependsOn);
        derivedStores.add(store);
        return store;
    }

    private void closeDerivedStores() {
        derivedStores.forEach(RocksStore::close);
        derivedStores.clear();
    }
}
