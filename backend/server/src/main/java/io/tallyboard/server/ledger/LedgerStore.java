package io.tallyboard.server.ledger;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import org.jboss.logging.Logger;

/** The one store that cannot be rebuilt. It notes each write in {@link Acknowledged}, and remembers damage. */
final class LedgerStore extends RocksStore {
    private static final Logger LOG = Logger.getLogger(LedgerStore.class);

    private final DataDirectory data;
    private final long unreadBefore;
    private final Acknowledged acknowledged;
    private final Thread checker = new Thread(this::checkOlderEvents, "ledger-check");
    private volatile boolean damaged;

    private LedgerStore(DataDirectory data, long unreadBefore) {
        super(data.folder(LedgerCheck.FOLDER), Durability.SYNCED);
        this.data = data;
        this.unreadBefore = unreadBefore;
        this.acknowledged = new Acknowledged(data, sequence());
    }

    /** Refuses the start if the ledger is damaged. */
    static LedgerStore open(DataDirectory data) {
        return new LedgerStore(data, LedgerCheck.beforeStart(data));
    }

    /** Begins to read what the start left unread. */
    void startChecking() {
        checker.setDaemon(true);
        checker.start();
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
        checker.interrupt();
        super.close();
        acknowledged.close();
    }

    private void checkOlderEvents() {
        try {
            LedgerCheck.gently(this, unreadBefore);
        } catch (StoreException e) {
            if (e.isDamage()) {
                markDamaged(e);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
