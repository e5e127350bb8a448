package io.tallyboard.server.ledger;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import java.io.UncheckedIOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** The one store that cannot be rebuilt. It notes each write in {@link Acknowledged}, and remembers damage. */
final class LedgerStore extends RocksStore {
    private static final Logger LOG = Logger.getLogger(LedgerStore.class);
    private static final long SEAL_EVERY_SECONDS = 1;

    private final DataDirectory data;
    private final Seals seals;
    private final long unreadBefore;
    private final Acknowledged acknowledged;
    private final ScheduledExecutorService chores = Executors.newScheduledThreadPool(2, work -> {
        Thread thread = new Thread(work, "ledger-check");
        thread.setDaemon(true);
        return thread;
    });
    private volatile boolean damaged;

    private LedgerStore(DataDirectory data, Seals seals, long unreadBefore) {
        super(data.folder(LedgerCheck.FOLDER), Durability.SYNCED);
        this.data = data;
        this.seals = seals;
        this.unreadBefore = unreadBefore;
        this.acknowledged = new Acknowledged(data, sequence());
        sealNewFiles();
    }

    /** Refuses the start if the ledger is damaged. */
    static LedgerStore open(DataDirectory data) {
        Seals seals = new Seals(data);
        return new LedgerStore(data, seals, LedgerCheck.beforeStart(data, seals));
    }

    /** Begins to read what the start left unread, and to seal files as they are finished. */
    @SuppressWarnings("FutureReturnValueIgnored") // Both log their own failures.
    void startChecking() {
        chores.execute(this::checkOlderEvents);
        chores.scheduleWithFixedDelay(this::sealNewFiles, SEAL_EVERY_SECONDS, SEAL_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    @Override
    public void write(Changes changes) {
        super.write(changes);
        acknowledged.raiseTo(sequence());
    }

    boolean isDamaged() {
        return damaged;
    }

    /** The figures are still right, as they were derived before the damage. So the server runs on, but only this once. */
    synchronized void markDamaged(StoreException damage) {
        if (!damaged) {
            damaged = true;
            LOG.errorf("The ledger is damaged, and the next start will fail. Restore a backup: %s", detailOf(damage));
            try {
                data.writeBytes(LedgerCheck.SUSPECT, new byte[0]);
            } catch (RuntimeException e) {
                LOG.errorf("That could not be noted in the data directory: %s", e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        chores.shutdownNow();
        sealNewFiles();
        super.close();
        acknowledged.close();
    }

    private void sealNewFiles() {
        try {
            seals.update(this);
        } catch (StoreException | UncheckedIOException e) {
            LOG.debug("New files of the ledger will be sealed later", e);
        }
    }

    /** A file that the disk cannot read is as lost as one that fails its checksum. */
    private void checkOlderEvents() {
        try {
            LedgerCheck.gently(this, unreadBefore);
        } catch (StoreException e) {
            if (!chores.isShutdown()) {
                markDamaged(e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
