package io.tallyboard.core.ledger;

import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Index;
import io.tallyboard.core.index.Quota;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.shard.Placement;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.store.MemoryStore;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.util.List;

/** The whole ledger on one machine: an index and one shard, which share a log. One thread writes. */
public final class Ledger {
    /** Only {@code events} holds anything that cannot be rebuilt. */
    public record Stores(Store events, Store index, Store derived) {
        public static Stores inMemory() {
            return new Stores(new MemoryStore(), new MemoryStore(), new MemoryStore());
        }
    }

    private final Index index;
    private final Shard shard;
    /** The index has entries for rows that a failed commit never stored. */
    private boolean indexAhead;

    public Ledger(Stores stores, List<Projection.Factory> projections, long now) {
        this(stores, projections, Index.DEFAULT_RUN_LENGTH, now);
    }

    public Ledger(Stores stores, List<Projection.Factory> projections, int indexRunLength, long now) {
        Log log = new Log(stores.events());
        index = new Index(log, stores.index(), indexRunLength, 1);
        shard = new Shard(Placement.ALONE, log, stores.events(), stores.derived(), projections, now);
    }

    /**
     * Stores what is new in these submissions, in one synced write. After a {@link StoreException} none of it counts,
     * and the ledger may be tried again.
     */
    public List<Receipt> record(List<Submission> submissions) {
        return record(submissions, Quota.NONE);
    }

    /** The same, but what the quota has no room for is refused. */
    public List<Receipt> record(List<Submission> submissions, Quota quota) {
        tidyIndex();
        indexAhead = true;
        List<Receipt> receipts = submissions.stream()
                .map(submission -> index.admit(submission, quota))
                .toList();
        shard.commit(receipts);
        indexAhead = false;
        return receipts;
    }

    /** Housekeeping: call it after each {@link #record}, once its senders have their answers, and every second. */
    public void tick(long now) {
        tidyIndex();
        shard.tick(now);
    }

    public Shard shard() {
        return shard;
    }

    private void tidyIndex() {
        if (indexAhead) {
            index.reload();
            indexAhead = false;
        }
        index.sealIfDue();
    }
}
