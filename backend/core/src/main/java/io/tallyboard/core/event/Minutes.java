package io.tallyboard.core.event;

/** The minute, which is the dashboard's pane, and the time it waits for stragglers before it counts as settled. */
public final class Minutes {
    public static final long MILLIS = 60_000;
    public static final long GRACE_MILLIS = 30_000;

    private Minutes() {}

    public static long startOf(long time) {
        return time - Math.floorMod(time, MILLIS);
    }

    public static long settlesAt(long time) {
        return startOf(time) + MILLIS + GRACE_MILLIS;
    }
}
