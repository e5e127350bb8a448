package io.tallyboard.server.shops;

import static io.tallyboard.server.shops.TestShops.shopify;
import static io.tallyboard.server.shops.TestShops.shopifyOrder;
import static io.tallyboard.server.shops.TestShops.summary;
import static io.tallyboard.server.shops.TestShops.woo;
import static io.tallyboard.server.shops.TestShops.wooOrder;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.response.Response;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Where deliveries meet files: order exports and product exports. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ShopFilesIT {
    private static TestServer server;

    @TempDir
    private Path folder;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = TestShops.withSecrets(new TestServer(data)).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    @Order(1)
    void anExportWithoutIdIsRefusedOnceShopifyHasDelivered() throws IOException {
        upload(export("", 1)).then().statusCode(200);
        shopify(server, "orders/create", shopifyOrder(2, 2, "Tea"));

        String withoutId = export("", 2).replace("#1001", "#1002");
        Response uploaded = upload(withoutId);
        Cli.Result imported = importFile(withoutId);

        assertThat(uploaded.statusCode()).isEqualTo(400);
        assertThat(uploaded.jsonPath().getString("detail")).contains("Id column");
        assertThat(imported.status()).isEqualTo(1);
        assertThat(imported.err()).contains("Id column");
        assertThat(summary(server, 2).get("orders").asInt()).isEqualTo(1);
    }

    @Test
    void aDeliveredOrderIsADuplicateInAnExport() throws IOException {
        shopify(server, "orders/create", shopifyOrder(5900000000003L, 3, "Tea"));

        Cli.Result imported = importFile(export("5900000000003", 3));

        assertThat(imported.status()).as(imported.err()).isZero();
        assertThat(imported.json().get("duplicates").asInt()).isEqualTo(1);
        assertThat(summary(server, 3).get("gmv").asText()).isEqualTo("90.00");
    }

    @Test
    void anImportedOrderStaysOneAtTheSameAmountWhenItIsDelivered() {
        upload(export("5900000000004", 4)).then().statusCode(200);
        assertThat(summary(server, 4).get("gmv").asText()).isEqualTo("90.00");

        shopify(server, "orders/updated", shopifyOrder(5900000000004L, 4, "Tea"));

        assertThat(summary(server, 4).get("gmv").asText()).isEqualTo("90.00");
        assertThat(summary(server, 4).get("orders").asInt()).isEqualTo(1);
        assertThat(upload(export("5900000000004", 4)).jsonPath().getInt("duplicates"))
                .isEqualTo(1);
    }

    @Test
    @Order(2)
    void anEmailAddressIsOneHashedBuyerByEveryWayIn() throws IOException {
        String file = "order_id,timestamp,email,amount\n%s,2024-11-05T10:00:00Z,Buyer@Example.com,1\n";
        upload(file.formatted("uploaded")).then().statusCode(200);
        importFile(file.formatted("imported"));
        woo(server, wooOrder(5, 5, "completed", ""));

        assertThat(summary(server, 5).get("orders").asInt()).isEqualTo(3);
        assertThat(summary(server, 5).at("/days/0/buyers").asInt()).isEqualTo(1);
        assertThat(importFile(file.formatted("uploaded"))
                        .json()
                        .get("duplicates")
                        .asInt())
                .isEqualTo(1);
        assertThat(TestShops.ledgerBytes(server)).contains("uploaded").doesNotContainIgnoringCase("buyer@");
    }

    @Test
    void anAddressSentLiveStaysAsItIsAndItsExportIsStillADuplicate() {
        server.send(
                "{\"order_id\":\"live\",\"timestamp\":\"2024-11-06T10:00:00Z\",\"user_id\":\"a@example.org\",\"amount\":1}");

        Response again = upload("order_id,timestamp,user_id,amount\nlive,2024-11-06T10:00:00Z,a@example.org,1\n");

        assertThat(again.jsonPath().getInt("duplicates")).isEqualTo(1);
    }

    @Test
    void theCatalogueSortsStoredOrdersAndOutlivesACrashHoweverLarge() {
        woo(server, wooOrder(7, 7, "completed", ""));
        assertThat(categoryOnTheSeventh()).isEqualTo("Uncategorised");

        putCatalogue("application/json", "[{\"product\":\"Tea\",\"category\":\"Food\"}]")
                .then()
                .statusCode(200);
        assertThat(categoryOnTheSeventh()).isEqualTo("Food");
        assertThat(server.get("/api/catalogue").toString()).isEqualTo("[{\"product\":\"Tea\",\"category\":\"Food\"}]");

        String many = IntStream.range(0, 30_000)
                .mapToObj(i -> "Product " + i + ",Other\n")
                .collect(Collectors.joining());
        assertThat(putCatalogue("text/csv", "product,category\nTea,Drinks\n" + many)
                        .asString())
                .isEqualTo("{\"products\":30001}");
        putCatalogue("text/csv", "product,price\nTea,1\n").then().statusCode(400);
        server.as(TestServer.VIEW).body("[]").put("/api/catalogue").then().statusCode(403);
        server.kill();
        server.start();
        assertThat(server.get("/api/catalogue")).hasSize(30_001);
        assertThat(categoryOnTheSeventh()).isEqualTo("Drinks");

        putCatalogue("application/json", "[]").then().statusCode(200);
        assertThat(categoryOnTheSeventh()).isEqualTo("Uncategorised");
    }

    private static String categoryOnTheSeventh() {
        return summary(server, 7).at("/categories/0/name").asText();
    }

    /** The order of {@link TestShops#shopifyOrder}, as Shopify exports it. */
    private static String export(String id, int day) {
        return """
                Name,Email,Currency,Subtotal,Shipping,Taxes,Total,Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Billing Name,Id
                #1001,buyer@example.com,USD,90.00,5.00,9.00,104.00,10.00,2024-11-%02d 10:00:00 -0500,4,Tea - Large,25.00,Firstname,%s
                """.formatted(day, id);
    }

    private static Response putCatalogue(String type, String body) {
        return server.as(TestServer.ADMIN)
                .contentType(type)
                .body(body.getBytes(UTF_8))
                .put("/api/catalogue");
    }

    private static Response upload(String content) {
        return server.as(TestServer.ADMIN)
                .contentType("text/csv")
                .body(content.getBytes(UTF_8))
                .post("/api/imports?dry_run=false");
    }

    private Cli.Result importFile(String content) throws IOException {
        Path file = Files.writeString(folder.resolve("orders.csv"), content);
        return Cli.run(
                "import", file.toString(), "--json", "--data", server.data().toString());
    }
}
