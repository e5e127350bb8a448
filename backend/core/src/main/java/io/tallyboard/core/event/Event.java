package io.tallyboard.core.event;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event as plain objects, for code that handles few of them. Code that handles millions reads an {@link EventView}.
 *
 * @param time epoch milliseconds
 * @param attributes each a {@code String}, {@code BigDecimal} or {@code Boolean}
 */
public record Event(
        EventType type,
        @Nullable String orderId,
        @Nullable String eventId,
        long time,
        @Nullable String userId,
        @Nullable Long version,
        List<Line> lines,
        Map<String, Object> attributes) {

    /** The category of a line that has none of its own and none in the catalogue. */
    public static final String UNCATEGORISED = "Uncategorised";

    /** Quantity and amount are in {@link Money} units. The amount is the line's total. */
    public record Line(@Nullable String category, @Nullable String product, long quantity, long amount) {}

    public long amount() {
        return lines.stream().mapToLong(Line::amount).sum();
    }
}
