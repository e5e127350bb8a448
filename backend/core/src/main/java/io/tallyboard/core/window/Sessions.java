package io.tallyboard.core.window;

/** The one rule of sessions. */
public final class Sessions {
    private Sessions() {}

    /**
     * Whether an event at {@code time} continues a session that would otherwise end at {@code sessionEnd}, its last event
     * plus the gap. A pause of exactly the gap does not end a session.
     */
    public static boolean continues(long sessionEnd, long time) {
        return time <= sessionEnd;
    }
}
