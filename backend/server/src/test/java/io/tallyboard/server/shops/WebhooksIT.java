package io.tallyboard.server.shops;

import static io.tallyboard.server.shops.TestShops.SHOPIFY_SECRET;
import static io.tallyboard.server.shops.TestShops.WOO_SECRET;
import static io.tallyboard.server.shops.TestShops.shopify;
import static io.tallyboard.server.shops.TestShops.shopifyCall;
import static io.tallyboard.server.shops.TestShops.shopifyOrder;
import static io.tallyboard.server.shops.TestShops.sign;
import static io.tallyboard.server.shops.TestShops.summary;
import static io.tallyboard.server.shops.TestShops.woo;
import static io.tallyboard.server.shops.TestShops.wooOrder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WebhooksIT {
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = TestShops.withSecrets(new TestServer(data)).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aSignedBodyCountsAndOneChangedByteIsRefused() {
        String body = shopifyOrder(1, 1, "绿茶 🍵 1\\/2 kg");
        String signature = sign("old-shopify-secret", body);

        for (Response refused : List.of(
                shopifyCall(server, "orders/create", body.replace("25.00", "26.00"), signature)
                        .post("/api/webhooks/shopify"),
                server.as(TestServer.ADMIN).body(body).post("/api/webhooks/shopify"))) {
            assertThat(refused.statusCode()).isEqualTo(401);
        }
        assertThat(summary(server, 1).get("orders").asInt()).isZero();

        shopifyCall(server, "orders/create", body, signature)
                .post("/api/webhooks/shopify")
                .then()
                .statusCode(200);
        assertThat(server.get("/api/dashboard?at=2024-11-01T15:00:30Z")
                        .at("/top_products/0")
                        .toString())
                .isEqualTo("{\"name\":\"绿茶 🍵 1/2 kg\",\"sales\":\"90.00\"}");
    }

    @Test
    void oneOrderUnderThreeTopicsIsCountedOnceAndListedThrice() {
        for (String topic : List.of("orders/updated", "orders/paid", "orders/create")) {
            shopify(server, topic, shopifyOrder(2, 2, "Tea")).then().statusCode(200);
        }

        assertThat(summary(server, 2).get("gmv").asText()).isEqualTo("90.00");
        assertThat(listed(server, "order_id", "2").stream()
                        .map(entry -> entry.get("outcome").asText()))
                .containsExactly("duplicate", "duplicate", "counted");
    }

    @Test
    void shopifysTestNotificationIsShownAndNotCounted() {
        String body = shopifyOrder(3, 3, "Tea");
        shopifyCall(server, "orders/create", body, sign(SHOPIFY_SECRET, body))
                .header("X-Shopify-Test", "true")
                .post("/api/webhooks/shopify")
                .then()
                .statusCode(200);

        assertThat(listed(server, "id", "shopify-test")).hasSize(1);
        assertThat(summary(server, 3).get("orders").asInt()).isZero();
    }

    @Test
    void twoOrdersWithOneDeliveryIdAreTwoAndARefundTakesOnlyGoods() {
        woo(server, wooOrder(41, 4, "processing", "")).then().statusCode(200);
        woo(server, wooOrder(42, 4, "processing", "")).then().statusCode(200);
        woo(server, wooOrder(42, 4, "refunded", "{\"id\":43,\"total\":\"-115.00\"}"))
                .then()
                .statusCode(200);

        assertThat(summary(server, 4).get("orders").asInt()).isEqualTo(2);
        assertThat(summary(server, 4).get("net").asText()).isEqualTo("100.00");
    }

    @Test
    void wooCommercesPingAndItsDeliveriesWorkOverHttp10() throws IOException {
        String order = wooOrder(5, 5, "completed", "");
        String signed = "Content-Type: application/json\r\nX-WC-Webhook-Signature: " + sign(WOO_SECRET, order);

        assertThat(postHttp10("Content-Type: application/x-www-form-urlencoded", "webhook_id=12"))
                .startsWith("HTTP/1.0 200");
        assertThat(postHttp10("Content-Type: application/json", order)).startsWith("HTTP/1.0 401");
        assertThat(postHttp10(signed, order)).startsWith("HTTP/1.0 200");
        assertThat(summary(server, 5).get("gmv").asText()).isEqualTo("100.00");
    }

    @Test
    void aBodyPastTheLimitIsRefusedAndTheNextIsTaken() {
        woo(server, " ".repeat(Arrivals.MAX_BYTES + 1)).then().statusCode(413);
        woo(server, wooOrder(6, 6, "completed", "")).then().statusCode(200);
    }

    @Test
    void onlyTheAdminSeesShopsAndDeliveries() {
        for (String path : List.of("/api/shops", "/api/deliveries")) {
            server.as(TestServer.VIEW).get(path).then().statusCode(403);
        }
        JsonNode shopify = server.get("/api/shops").at("/shops/0");
        assertThat(shopify.get("path").asText()).isEqualTo("/api/webhooks/shopify");
        assertThat(shopify.get("secret_setting").asText()).isEqualTo("tallyboard.shopify-secret");
        assertThat(shopify.get("configured").asBoolean()).isTrue();
    }

    @Test
    void aFailedDeliverySurvivesACrashWithoutItsBuyerAndCountsOnRetry(@TempDir Path data) throws IOException {
        try (TestServer own = TestShops.withSecrets(new TestServer(data)).start()) {
            String inEuros = wooOrder(7, 7, "completed", "").replace("USD", "EUR");
            for (String body :
                    List.of(inEuros, inEuros, "Firstname, buyer@example.com", wooOrder(8, 7, "completed", ""))) {
                woo(own, body).then().statusCode(200);
            }
            own.kill();
            assertThat(TestShops.ledgerBytes(own))
                    .contains("shop.example#8")
                    .doesNotContain("Firstname", "buyer@", "Some Street");

            own.with("TALLYBOARD_RATES_EUR", "1.10").with("TALLYBOARD_SHOPIFY_SECRET", null);
            own.with("TALLYBOARD_VIEW_TOKEN", "a-rotated-view-token").start();
            assertThat(listed(own, "outcome", "failed")).hasSize(2);
            JsonNode failed = listed(own, "order_id", "shop.example#7").get(0);
            assertThat(failed.get("detail").asText()).contains("tallyboard.rates.EUR");

            String retry = "/api/deliveries/" + failed.get("id").asText() + "/retry";
            assertThat(own.as(TestServer.ADMIN).post(retry).jsonPath().getString("outcome"))
                    .isEqualTo("counted");
            own.as(TestServer.ADMIN).post(retry).then().statusCode(404);
            woo(own, wooOrder(9, 7, "completed", ""));
            assertThat(summary(own, 7).get("gmv").asText()).isEqualTo("310.00");
            assertThat(summary(own, 7).at("/days/0/buyers").asInt()).isEqualTo(1);

            assertThat(own.as(TestServer.ADMIN).post("/api/deliveries/retry").asString())
                    .isEqualTo("{\"retried\":1,\"failed\":1}");
            String unreadable =
                    listed(own, "outcome", "failed").get(0).get("id").asText();
            own.as(TestServer.ADMIN)
                    .delete("/api/deliveries/" + unreadable)
                    .then()
                    .statusCode(204);
            shopify(own, "orders/create", shopifyOrder(1, 1, "Tea")).then().statusCode(404);

            own.stop();
            own.start();
            assertThat(listed(own, "outcome", "failed")).isEmpty();
            assertThat(listed(own, "order_id", "shop.example#9")).hasSize(1);
        }
    }

    @Test
    void theListIsBoundedButKeepsWhatFailed() {
        woo(server, "{\"id\":1000}").then().statusCode(200);
        for (int id = 1; id <= RecentDeliveries.KEPT + 5; id++) {
            woo(server, wooOrder(1000 + id, 8, "pending", ""));
        }

        assertThat(listed(server, "outcome", "ignored")).hasSize(RecentDeliveries.KEPT);
        assertThat(listed(server, "order_id", "shop.example#1000")).hasSize(1);
    }

    private static List<JsonNode> listed(TestServer from, String field, String value) {
        return from.get("/api/deliveries")
                .get("deliveries")
                .valueStream()
                .filter(entry -> entry.get(field).asText().equals(value))
                .toList();
    }

    private static String postHttp10(String headers, String body) throws IOException {
        URI url = URI.create(server.url());
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.setSoTimeout(60_000);
            String request = "POST /api/webhooks/woocommerce HTTP/1.0\r\nHost: %s\r\n%s\r\nContent-Length: %d\r\n\r\n%s"
                    .formatted(url.getAuthority(), headers, body.length(), body);
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
