package peers;

/** The job's time constants, in milliseconds unless named otherwise. Days are UTC. */
public final class Rules {
    public static final long MINUTE = 60_000;
    public static final long DAY = 1440 * MINUTE;
    public static final long BUYER_WINDOW = 5 * MINUTE;
    /** Orders at most this far apart share a session. */
    public static final long SESSION_GAP = 5 * MINUTE;

    public static final long WATERMARK = 30_000;
    public static final int TOP_MINUTES = 30;
    public static final int TOP_SIZE = 10;

    private Rules() {}

    public static long floor(long time, long size) {
        return time - Math.floorMod(time, size);
    }
}
