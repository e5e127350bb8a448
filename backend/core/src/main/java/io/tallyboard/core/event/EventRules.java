package io.tallyboard.core.event;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to read a shop's events.
 *
 * @param rates what one unit of each other currency is worth in the shop's, by upper-case code
 * @param anyDate for trying windows on made-up events: no time is too early or late, and a number is milliseconds
 */
public record EventRules(ZoneId zone, String currency, Map<String, BigDecimal> rates, boolean anyDate) {
    /** For packing again what has passed the shop's rules once, and is in its currency. */
    public static final EventRules CHECKED_BEFORE = new EventRules(ZoneOffset.UTC, "", Map.of(), true);

    public EventRules(ZoneId zone, String currency, Map<String, BigDecimal> rates) {
        this(zone, currency, rates, false);
    }

    public EventRules withAnyDate() {
        return new EventRules(zone, currency, rates, true);
    }

    /** The rate into the shop's currency, or null for the shop's own. Refuses a currency that has no rate. */
    public @Nullable BigDecimal rateOf(String code) {
        String upper = code.toUpperCase(Locale.ROOT);
        if (upper.equals(currency)) {
            return null;
        }
        BigDecimal rate = rates.get(upper);
        if (rate == null) {
            throw new InvalidField(
                    "currency",
                    "is %s but the shop's is %s; set tallyboard.rates.%s to convert it"
                            .formatted(upper, currency, upper));
        }
        return rate;
    }
}
