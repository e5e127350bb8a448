package io.tallyboard.server.web;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.event.Timestamps;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads times and days from an address. What is wrong gives a 400 that names the parameter. */
public final class Parameters {
    private static final long YEAR_10000 = 253_402_300_800_000L;

    private Parameters() {}

    /** In any form that an event's timestamp may have, but for "now". */
    public static long instant(String name, String text, ZoneId zone) {
        Timestamps timestamps = new Timestamps(name, zone);
        // In a query an offset's plus sign turns into a space, unless it was escaped.
        String repaired = text.replaceFirst("(:\\d\\d(?:\\.\\d+)?) (\\d\\d:?\\d\\d)$", "$1+$2");
        long millis = text.matches("-?\\d{9,}(\\.\\d+)?")
                ? timestamps.epoch(NumberField.parse(name, text))
                : timestamps.iso(repaired);
        if (millis >= YEAR_10000 || millis <= -YEAR_10000) {
            throw new InvalidField(name, "must be before the year 10000");
        }
        return millis;
    }

    public static LocalDate day(String name, @Nullable String text) {
        if (text == null) {
            throw new InvalidField(name, "is required, as a day such as 2026-11-11");
        }
        InvalidField invalid =
                new InvalidField(name, "must be a real day such as 2026-11-11, got " + InvalidField.quote(text));
        if (!text.matches("\\d{4}-\\d\\d-\\d\\d")) {
            throw invalid;
        }
        try {
            return LocalDate.parse(text);
        } catch (DateTimeParseException e) {
            throw invalid;
        }
    }
}
