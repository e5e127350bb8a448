package io.tallyboard.core.window.definition;

/**
 * When windows close, and what becomes of an event that misses them.
 *
 * @param byReceipt processing time: an event's time is the moment it was received
 */
public record Timing(boolean byReceipt, long outOfOrdernessMillis, long latenessMillis, LatePolicy late) {
    public enum LatePolicy {
        RECOMPUTE,
        SIDE_OUTPUT,
        DROP
    }

    /** The watermark once time has reached {@code latest}: no event at or before it is expected any more. */
    public long watermarkAt(long latest) {
        return latest - outOfOrdernessMillis - 1;
    }
}
