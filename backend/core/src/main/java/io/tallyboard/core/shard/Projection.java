package io.tallyboard.core.shard;

import io.tallyboard.core.log.Chunk;

/**
 * State derived from a shard's log, which can always be rebuilt from it. A restart, a lost file and an upgrade all take
 * the same path: the shard applies the log from {@link #savedThrough} on. The shard calls one method at a time.
 */
public interface Projection {
    /** The first log position that the saved state has not seen: 0 when nothing is saved. Asked once, at the start. */
    long savedThrough();

    /** Takes the next rows of the log. They are already stored, so it must not refuse them, nor write to a store. */
    void apply(Chunk chunk);

    /**
     * Housekeeping, called between writes and at least once a second when there are none. It may write to the derived
     * store; if that throws, the state in memory must stay right.
     */
    default void tick(long now) {}

    /** Called once, when the log has been replayed to its end and what follows is new. */
    default void caughtUp(long now) {}

    /** Stores the state, which has seen the log up to {@code position}. If that throws, it may be called again. */
    void save(long position);

    /** Opens a projection from what it saved in {@link ShardParts#derived()}. */
    interface Factory {
        Projection open(ShardParts parts);
    }
}
