package io.tallyboard.server.node;

import io.tallyboard.core.event.EventRules;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Map;

/**
 * The shop's zone and currency, and what other currencies are worth in its own.
 *
 * @param queuesEvents true in a cluster, which answers a sender before it has told new events from duplicates
 */
public record ShopProfile(ZoneId zone, String currency, Map<String, BigDecimal> rates, boolean queuesEvents) {
    public EventRules rules() {
        return new EventRules(zone, currency, rates);
    }
}
