package io.tallyboard.server.targets;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.server.web.Parameters;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The GMV that the shop aims for: on any day, and on particular ones. Money is a decimal string. */
public record Targets(
        @JsonProperty("default") @Nullable String usual,
        @Nullable Map<String, @Nullable String> days) {
    static final Targets NONE = new Targets(null, Map.of());

    private static final int MAX_DAYS = 5_000;
    private static final BigDecimal MIN = new BigDecimal("0.01");
    private static final BigDecimal MAX = new BigDecimal("100000000000000");

    @Nullable
    String on(LocalDate day) {
        return days == null ? usual : days.getOrDefault(day.toString(), usual);
    }

    /** What an admin sent, in the form that is stored: money written one way, days in order, and none without a target. */
    Targets checked() {
        Map<String, @Nullable String> given = days == null ? Map.of() : days;
        if (given.size() > MAX_DAYS) {
            throw new InvalidField("days", "must name at most " + MAX_DAYS + " days");
        }
        Map<String, @Nullable String> checkedDays = new TreeMap<>();
        given.forEach((day, amount) -> {
            LocalDate date = Parameters.day("days", day);
            if (amount != null) {
                checkedDays.put(date.toString(), money("days." + date, amount));
            }
        });
        return new Targets(usual == null ? null : money("default", usual), checkedDays);
    }

    private static String money(String field, String text) {
        BigDecimal amount = NumberField.parse(field, text);
        if (amount.compareTo(MIN) < 0 || amount.compareTo(MAX) > 0) {
            throw new InvalidField(field, "must be from " + MIN + " to " + MAX + ", got " + InvalidField.quote(text));
        }
        return Money.format(Money.units(amount));
    }
}
