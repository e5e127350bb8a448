package io.tallyboard.core.alert;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;

/**
 * Orders that are far from what the shop's history leads one to expect.
 *
 * @param id the same for as long as the alert lasts
 * @param observed the orders of the last {@code minutes}, to hold against {@code expected}
 */
public record Alert(String id, Kind kind, Instant since, long observed, long expected, int minutes) {
    public enum Kind {
        SURGE,
        SLUMP,
        STOPPED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Alert of(Kind kind, long sinceMinute, long observed, double expected, double minutes) {
        return new Alert(
                kind.label() + "-" + sinceMinute,
                kind,
                Instant.ofEpochSecond(sinceMinute * 60),
                observed,
                Math.round(expected),
                (int) Math.round(minutes));
    }

    long sinceMinute() {
        return since.getEpochSecond() / 60;
    }
}
