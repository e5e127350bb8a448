package io.tallyboard.load.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.zjsonpatch.JsonPatch;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What one viewer shows, followed through snapshots and patches. It counts orders on the per-minute chart rather than
 * in today's total, because the chart runs on across midnight.
 */
final class Screen {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Long> ordersByMinute = new HashMap<>();
    private JsonNode dashboard = MissingNode.getInstance();
    private long newOrders;

    /** Takes a message of {@code /ws/dashboard}, and says how many orders have appeared since the first one. */
    long show(String text) throws IOException {
        boolean first = dashboard.isMissingNode();
        JsonNode message = JSON.readTree(text);
        if (message.has("dashboard")) {
            dashboard = message.path("dashboard");
        } else {
            dashboard = JsonPatch.apply(message.path("patch"), dashboard);
        }
        for (JsonNode minute : dashboard.path("minutes")) {
            long orders = minute.path("orders").asLong();
            Long shownBefore = ordersByMinute.put(minute.path("start").asText(), orders);
            if (!first) {
                newOrders += orders - (shownBefore == null ? 0 : shownBefore);
            }
        }
        return newOrders;
    }
}
