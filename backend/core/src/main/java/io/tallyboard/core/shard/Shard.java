package io.tallyboard.core.shard;

import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;

/**
 * A log and all that is derived from it. One thread writes; any thread may {@link #ask}. Readers wait while rows are
 * applied, but not while they are synced, and never see half of a commit.
 */
public final class Shard {
    /** Together these bound what a restart replays: a few seconds' work. */
    private static final long SAVE_AFTER_ROWS = 12_000_000;

    private static final long SAVE_AFTER_MILLIS = 5 * 60_000;

    private final Placement placement;
    private final Log log;
    private final Store derived;
    private final Intake intake;
    private final History history;
    private final List<Projection> projections = new ArrayList<>();
    // Fair, or a busy writer would keep the wall waiting.
    private final Lock lock = new ReentrantLock(true);

    private long applied;
    private long savedThrough;
    private long savedAt;

    /** Opens the projections and replays what they have not seen. {@code log} must be the one in {@code ledger}. */
    public Shard(
            Placement placement, Log log, Store ledger, Store derived, List<Projection.Factory> factories, long now) {
        this.placement = placement;
        this.log = log;
        this.derived = derived;
        this.intake = new Intake(ledger);
        this.history = new History(log, derived);
        this.savedAt = now;
        projections.add(history);
        ShardParts parts = new ShardParts(placement, derived, history);
        factories.forEach(factory -> projections.add(factory.open(parts)));
        replay(now);
    }

    /** {@link #store} and {@link #apply}, for the rows staged on the log. */
    public void commit(List<Receipt> receipts) {
        List<Chunk> chunks = log.closeStage();
        store(chunks, receipts);
        apply(chunks);
    }

    /**
     * Commits rows to the log, with the counts and refusals of their receipts. It throws {@link StoreException} if
     * nothing was stored. The writer may leave this to another thread, and meanwhile apply the rows before them.
     */
    public void store(List<Chunk> chunks, List<Receipt> receipts) {
        log.commit(chunks, intake.changesFor(chunks, receipts));
    }

    /** Shows stored rows to readers. An exception leaves this shard unusable. */
    public void apply(List<Chunk> chunks) {
        log.releaseCommitted();
        lock.lock();
        try {
            for (Chunk chunk : chunks) {
                projections.forEach(projection -> projection.apply(chunk));
                applied = chunk.end();
            }
        } catch (StoreException e) {
            throw new IllegalStateException("derived state failed part-way through a commit: " + e.getMessage(), e);
        } finally {
            lock.unlock();
        }
    }

    /** Housekeeping. The writer calls it after each commit, and at least once a second. */
    public void tick(long now) {
        lock.lock();
        try {
            projections.forEach(projection -> projection.tick(now));
            // The clock may have been set back.
            boolean longAgo = Math.abs(now - savedAt) >= SAVE_AFTER_MILLIS;
            if (applied - savedThrough >= SAVE_AFTER_ROWS || (applied > savedThrough && longAgo)) {
                save();
                savedAt = now;
            }
        } finally {
            lock.unlock();
        }
    }

    /** Stores the derived state, so that the next start has nothing to replay. */
    public void save() {
        lock.lock();
        try {
            projections.forEach(projection -> projection.save(applied));
            derived.persist();
            savedThrough = applied;
        } finally {
            lock.unlock();
        }
    }

    public <A> A ask(Question<A> question) {
        lock.lock();
        try {
            return question.answer(this);
        } finally {
            lock.unlock();
        }
    }

    /** A look at one projection from this process, which unlike a {@link Question} need not travel. */
    public <P extends Projection, A> A read(Class<P> type, Function<P, A> reader) {
        lock.lock();
        try {
            return reader.apply(projection(type));
        } finally {
            lock.unlock();
        }
    }

    /** For use inside a {@link Question}. */
    public <P extends Projection> P projection(Class<P> type) {
        for (Projection projection : projections) {
            if (type.isInstance(projection)) {
                return type.cast(projection);
            }
        }
        throw new IllegalStateException("this shard has no " + type.getSimpleName());
    }

    /** For use inside a {@link Question}. */
    public History history() {
        return history;
    }

    public Intake intake() {
        return intake;
    }

    public Placement placement() {
        return placement;
    }

    private void replay(long now) {
        long[] resumeAt =
                projections.stream().mapToLong(Projection::savedThrough).toArray();
        savedThrough = log.head();
        for (long position : resumeAt) {
            if (position > log.head()) {
                throw StoreException.damaged("derived state covers more events than the ledger holds", null);
            }
            savedThrough = Math.min(savedThrough, position);
        }
        log.scan(savedThrough, log.head(), chunk -> {
            for (int i = 0; i < resumeAt.length; i++) {
                if (chunk.position() >= resumeAt[i]) {
                    projections.get(i).apply(chunk);
                    projections.get(i).tick(now);
                }
            }
            return true;
        });
        applied = log.head();
        projections.forEach(projection -> projection.caughtUp(now));
    }
}
