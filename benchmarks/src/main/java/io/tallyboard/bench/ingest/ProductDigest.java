package io.tallyboard.bench.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Product;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import peers.Digest;
import peers.Rules;

/** Reads through the public API everything that the peers' digest holds, so that the two compare byte for byte. */
public final class ProductDigest {
    private ProductDigest() {}

    public static String of(Product product) throws IOException {
        Digest digest = new Digest();
        for (JsonNode day :
                product.get("/api/summary?from=2000-01-01&to=2100-01-01").get("days")) {
            addDay(product, product.get("/api/days/" + day.get("day").asText()), digest);
        }
        digest.duplicates(product.get("/api/dashboard").at("/intake/duplicates").asLong());
        return digest.toJson();
    }

    static long cents(JsonNode money) {
        return new BigDecimal(money.asText()).movePointRight(2).longValueExact();
    }

    private static void addDay(Product product, JsonNode curve, Digest digest) throws IOException {
        long dayStart = Instant.parse(curve.get("start").asText()).toEpochMilli();
        for (int minute = 0; minute < curve.get("orders").size(); minute++) {
            long start = dayStart + minute * Rules.MINUTE;
            long orders = curve.get("orders").get(minute).asLong();
            if (orders > 0) {
                digest.minute(start, cents(curve.get("sales").get(minute)), orders);
                JsonNode then = dashboardAt(product, start);
                digest.top(
                        Digest.Kind.CATEGORY, start + Rules.MINUTE, sales(then.get("top_categories")), Long::longValue);
                digest.top(Digest.Kind.PRODUCT, start + Rules.MINUTE, sales(then.get("top_products")), Long::longValue);
            }
            long buyers = curve.get("visitors_5m").get(minute).asLong();
            if (minute % 5 == 4 && buyers > 0) {
                digest.windowBuyers(Rules.floor(start, Rules.BUYER_WINDOW), buyers);
            }
        }

        JsonNode whole = dashboardAt(product, dayStart + Rules.DAY - 1);
        digest.day(
                dayStart,
                cents(whole.at("/today/gmv")),
                whole.at("/today/orders").asLong());
        digest.dayBuyers(dayStart, whole.at("/today/buyers").asLong());
        sales(whole.get("category_shares")).forEach((name, cents) -> digest.dayCategory(dayStart, name, cents));
        long sessions = whole.at("/sessions/count").asLong();
        digest.sessions(
                sessions,
                Math.round(whole.at("/sessions/mean_seconds").asDouble() * 1000 * sessions),
                Math.round(whole.at("/sessions/mean_events").asDouble() * sessions));
    }

    private static JsonNode dashboardAt(Product product, long time) throws IOException {
        return product.get("/api/dashboard?at=" + Instant.ofEpochMilli(time));
    }

    private static Map<String, Long> sales(JsonNode rows) {
        Map<String, Long> sales = new HashMap<>();
        rows.forEach(row -> sales.put(row.get("name").asText(), cents(row.get("sales"))));
        return sales;
    }
}
