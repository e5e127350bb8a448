package io.tallyboard.core.alert;

import org.jspecify.annotations.Nullable;

/** All that the rules remember from one check to the next: the active alert, and the one before it. */
public record AlertState(@Nullable Episode active, @Nullable Ended previous) {
    public static final AlertState CALM = new AlertState(null, null);

    /**
     * An alert, with the baseline that raised it: it goes on being held against that, not against its own minutes.
     *
     * @param windowMinutes the length of the window that raised it
     */
    public record Episode(Alert alert, int windowMinutes, long baselineFrom, long baselineTo) {
        Span baseline() {
            return new Span(baselineFrom, baselineTo);
        }

        Episode showing(Alert latest) {
            return new Episode(latest, windowMinutes, baselineFrom, baselineTo);
        }
    }

    /** An alert that is over, because orders returned to normal or because their level is the {@code newNormal}. */
    public record Ended(Episode episode, long minute, boolean newNormal) {}

    public @Nullable Alert alert() {
        return active == null ? null : active.alert();
    }
}
