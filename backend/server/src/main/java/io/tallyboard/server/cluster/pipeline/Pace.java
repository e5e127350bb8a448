package io.tallyboard.server.cluster.pipeline;

/**
 * When one processing thread should commit. An event waits for a commit at each stage, but commits are costly for the
 * node and the broker. So a quiet thread commits at once, a busy one ten times a second, and one that is behind leaves it
 * to Kafka Streams' own interval. Only latency depends on this: a commit at any moment is right.
 */
final class Pace {
    static final long BEHIND_COMMIT_MILLIS = 1_000;

    private static final long BUSY_COMMIT_MILLIS = 100;
    /** So much gathers in one partition between two polls only when the thread cannot keep up. */
    private static final int BEHIND_BYTES = 256 << 10;

    private static final long BEHIND_FOR_MILLIS = 150;

    private boolean uncommitted;
    private long notBeforeMillis = Long.MIN_VALUE;

    void took(int bundleBytes, long nowMillis) {
        uncommitted = true;
        if (bundleBytes >= BEHIND_BYTES) {
            notBeforeMillis = nowMillis + BEHIND_FOR_MILLIS;
        }
    }

    boolean isWaiting() {
        return uncommitted;
    }

    /** Whether to commit now. If so, the caller must. */
    boolean claimCommit(long nowMillis) {
        if (!uncommitted || nowMillis < notBeforeMillis) {
            return false;
        }
        uncommitted = false;
        notBeforeMillis = nowMillis + BUSY_COMMIT_MILLIS;
        return true;
    }
}
