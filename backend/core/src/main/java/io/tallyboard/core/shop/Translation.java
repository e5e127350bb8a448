package io.tallyboard.core.shop;

import io.tallyboard.core.event.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a delivery comes to.
 *
 * @param whyNoSale set when the delivery is neither a sale nor a refund. It may still have an event, which takes back
 *     a sale that an earlier delivery made
 */
public record Translation(List<Event> events, @Nullable String whyNoSale) {
    public static Translation ignored(String why) {
        return new Translation(List.of(), why);
    }
}
