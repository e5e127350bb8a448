package io.tallyboard.server.shops;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import io.tallyboard.core.event.Hmac;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.Stream;

/** Calls a server's webhooks as the shops do. Each test has a day of November 2024 to itself. */
public final class TestShops {
    public static final String SHOPIFY_SECRET = "new-shopify-secret";

    /** As WooCommerce makes them up. */
    static final String WOO_SECRET = "k,${x}$$[7]~\\ `Qe".repeat(3).substring(0, 50);

    private TestShops() {}

    public static TestServer withSecrets(TestServer server) {
        return server.with("TALLYBOARD_SHOPIFY_SECRET", "old-shopify-secret," + SHOPIFY_SECRET)
                .with("TALLYBOARD_WOOCOMMERCE_SECRET", WOO_SECRET);
    }

    public static Response shopify(TestServer server, String topic, String body) {
        return shopifyCall(server, topic, body, sign(SHOPIFY_SECRET, body)).post("/api/webhooks/shopify");
    }

    static RequestSpecification shopifyCall(TestServer server, String topic, String body, String signature) {
        return server.anonymous()
                .contentType("application/json")
                .header("X-Shopify-Topic", topic)
                .header("X-Shopify-Hmac-Sha256", signature)
                .body(body.getBytes(UTF_8));
    }

    public static Response woo(TestServer server, String body) {
        return server.anonymous()
                .contentType("application/json")
                .header("X-WC-Webhook-Topic", "order.updated")
                .header("X-WC-Webhook-Source", "https://shop.example/")
                .header("X-WC-Webhook-Delivery-ID", "the-same-all-second")
                .header("X-WC-Webhook-Signature", sign(WOO_SECRET, body))
                .body(body.getBytes(UTF_8))
                .post("/api/webhooks/woocommerce");
    }

    /** Goods of 90 after a discount of 10, with tax of 9 and shipping of 5. */
    public static String shopifyOrder(long id, int day, String title) {
        return """
                {"id":%d,"name":"#1001","currency":"USD","email":"buyer@example.com","test":false,
                 "processed_at":"2024-11-%02dT10:00:00-05:00","updated_at":"2024-11-%02dT10:00:02-05:00",
                 "subtotal_price":"90.00","total_discounts":"10.00","total_tax":"9.00","total_price":"104.00",
                 "billing_address":{"name":"Firstname Lastname","address1":"1 Some Street"},
                 "line_items":[{"id":1,"title":"%s","quantity":4,"price":"25.00",
                                "discount_allocations":[{"amount":"10.00"}],"tax_lines":[{"price":"9.00","rate":0.1}]}]}
                """.formatted(id, day, day, title);
    }

    /** Goods of 100, with tax of 10 and shipping of 5. */
    public static String wooOrder(long id, int day, String status, String refunds) {
        return """
                {"id":%d,"status":"%s","currency":"USD","total":"115.00","customer_id":0,
                 "date_created_gmt":"2024-11-%02dT10:00:00","date_paid_gmt":"2024-11-%02dT10:00:01",
                 "date_modified_gmt":"2024-11-%02dT10:00:01",
                 "billing":{"first_name":"Firstname","address_1":"1 Some Street","email":"buyer@example.com"},
                 "line_items":[{"name":"Tea","quantity":2,"total":"100.00"}],"refunds":[%s]}
                """.formatted(id, status, day, day, day, refunds);
    }

    public static JsonNode summary(TestServer server, int day) {
        return server.get("/api/summary?from=2024-11-%02d&to=2024-11-%02d".formatted(day, day));
    }

    static String sign(String secret, String body) {
        return Base64.getEncoder()
                .encodeToString(Hmac.with(secret.getBytes(UTF_8)).doFinal(body.getBytes(UTF_8)));
    }

    /** What a young ledger holds is still in its write-ahead log, uncompressed. */
    static String ledgerBytes(TestServer server) throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(server.data().resolve("ledger"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(Files.readString(file, ISO_8859_1));
            }
        }
        return all.toString();
    }
}
