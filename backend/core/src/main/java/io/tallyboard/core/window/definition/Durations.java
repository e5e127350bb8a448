package io.tallyboard.core.window.definition;

import io.tallyboard.core.event.InvalidField;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code PT5M} and {@code 5m}. */
public final class Durations {
    public static final int MAX_DAYS = 3660;
    public static final long MAX_MILLIS = Duration.ofDays(MAX_DAYS).toMillis();

    private static final Pattern SHORT_FORM = Pattern.compile("([-+]?\\d{1,13}) ?(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms", ChronoUnit.MILLIS,
            "s", ChronoUnit.SECONDS,
            "m", ChronoUnit.MINUTES,
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS);

    private Durations() {}

    /** Throws {@link InvalidField} under the name {@code key}. */
    public static long millis(String key, String text) {
        Duration duration = parse(key, text.strip());
        if (duration.compareTo(Duration.ofDays(MAX_DAYS)) > 0 || duration.compareTo(Duration.ofDays(-MAX_DAYS)) < 0) {
            throw new InvalidField(key, "must be at most " + MAX_DAYS + " days, got " + InvalidField.quote(text));
        }
        if (duration.toNanosPart() % 1_000_000 != 0) {
            throw new InvalidField(key, "must be a whole number of milliseconds, got " + InvalidField.quote(text));
        }
        return duration.toMillis();
    }

    private static Duration parse(String key, String text) {
        Matcher shortForm = SHORT_FORM.matcher(text);
        if (shortForm.matches()) {
            return Duration.of(Long.parseLong(shortForm.group(1)), UNITS.get(shortForm.group(2)));
        }
        try {
            return Duration.parse(text);
        } catch (DateTimeParseException e) {
            throw new InvalidField(
                    key,
                    "must be a duration in days or less, such as 500ms, 30s, 5m, 1h, 7d or PT5M, got "
                            + InvalidField.quote(text));
        }
    }
}
