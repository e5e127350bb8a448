package io.tallyboard.core.ledger;

import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Index;
import io.tallyboard.core.index.Quota;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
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

    /** Events that have been judged. The receipts hold once the rows are stored. */
    public record Write(List<Chunk> chunks, List<Receipt> receipts) {}

    private final Log log;
    private final Index index;
    private final Shard shard;
    /** The index has entries for rows that a failed commit never stored. */
    private boolean indexAhead;

    public Ledger(Stores stores, List<Projection.Factory> projections, long now) {
        this(stores, projections, Index.DEFAULT_RUN_LENGTH, now);
    }

    public Ledger(Stores stores, List<Projection.Factory> projections, int indexRunLength, long now) {
        log = new Log(stores.events());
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
        Write write = admit(submissions, quota);
        store(write);
        apply(write);
        return write.receipts();
    }

    /**
     * The first of the three steps of {@link #record}, for a writer that overlaps them. Writes take each step in turn.
     * When one fails, those admitted after it must be given up too, and the index be {@linkplain #tidyIndex tidied}.
     */
    public Write admit(List<Submission> submissions, Quota quota) {
        List<Receipt> receipts = submissions.stream()
                .map(submission -> index.admit(submission, quota))
                .toList();
        return new Write(log.closeStage(), receipts);
    }

    /** The one step that another thread may take. */
    public void store(Write write) {
        shard.store(write.chunks(), write.receipts());
    }

    public void apply(Write write) {
        shard.apply(write.chunks());
    }

    /** Whether the writer should let its writes finish, for the sake of {@link #tidyIndex}. */
    public boolean isTidyingDue() {
        return index.isSealDue();
    }

    /** Forgets the writes that failed, and frees memory. No write may be under way. */
    public void tidyIndex() {
        indexAhead |= log.nextPosition() > log.head();
        if (indexAhead) {
            index.reload();
            indexAhead = false;
        }
        index.sealIfDue();
    }

    /** Housekeeping: call it after each {@link #record}, once its senders have their answers, and every second. */
    public void tick(long now) {
        tidyIndex();
        shard.tick(now);
    }

    public Shard shard() {
        return shard;
    }
}
