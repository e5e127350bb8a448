package io.tallyboard.core.window.engine;

/** What became of an event. */
public enum Verdict {
    /** It is in every window that it belongs to, if there are any. */
    TAKEN,
    /** Some window took it, but one that it belongs to, or might have merged with, has expired. */
    PARTLY_TAKEN,
    /** No window took it, and its time is past the watermark and the allowed lateness. */
    LATE,
    /** The filter left it out. */
    FILTERED,
    /** It lacks the number to measure, or its gap. */
    SKIPPED;

    public boolean missedWindows() {
        return this == PARTLY_TAKEN || this == LATE;
    }

    /** The verdict on an event, from those on two of its keys. */
    Verdict and(Verdict other) {
        return this == other ? this : PARTLY_TAKEN;
    }
}
