package io.tallyboard.server.api;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.TestServer.INGEST;
import static io.tallyboard.server.TestServer.VIEW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.live.TestViewer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/**
 * The public API, as every kind of server must answer it. All cases share one server in UTC and USD with a rate of 1.1
 * for EUR, so each keeps to a day of its own.
 */
public abstract class ApiCases {
    protected abstract TestServer server();

    /** The status of a request in which nothing was refused. */
    protected abstract int stored();

    /** Runs assertions on what was just sent: at once, or in a cluster until they hold. */
    protected abstract void afterSending(Runnable assertions);

    @Test
    void eightOrdersGiveTheDashboardOfAPastMinute() {
        server().send(
                        order("w1", "2024-01-01T09:30:00Z", "user1", "Electronics", "1000"),
                        order("w2", "2024-01-01T09:31:00Z", "user2", "Clothing", "300"),
                        order("w3", "2024-01-01T09:32:00Z", "user1", "Electronics", "1500"),
                        order("w4", "2024-01-01T09:33:00Z", "user3", "Food", "80"),
                        order("w5", "2024-01-01T09:34:00Z", "user2", "Clothing", "500"),
                        order("w6", "2024-01-01T09:35:00Z", "user1", "Electronics", "800"),
                        order("w7", "2024-01-01T10:00:00Z", "user4", "Electronics", "2000"),
                        order("w8", "2024-01-01T10:01:00Z", "user5", "Food", "150"))
                .then()
                .statusCode(stored())
                .body("accepted", equalTo(8));

        afterSending(() -> {
            JsonNode dashboard = server().get("/api/dashboard?at=2024-01-01T18:01:30+08:00");
            assertThat(dashboard.get("today")).hasToString("""
                    {"gmv":"6330.00","orders":8,"buyers":5,"visitors":5,"average_order":"791.25","refunds":"0.00",\
                    "net":"6330.00"}""");
            assertThat(dashboard.at("/minutes/59")).hasToString("""
                    {"start":"2024-01-01T10:01:00Z","sales":"150.00","orders":1,"sales_5m":"2150.00",\
                    "sales_10m":"2150.00","sales_20m":"2150.00","sales_60m":"6330.00","visitors_5m":2,"state":"open"}""");
            assertThat(dashboard.at("/top_categories/0"))
                    .hasToString("{\"name\":\"Electronics\",\"sales\":\"4300.00\"}");
            assertThat(dashboard.at("/category_shares/0/share").asDouble()).isEqualTo(0.8373);
            assertThat(dashboard.at("/sessions/mean_seconds").asDouble()).isEqualTo(96);
            assertThat(server().get("/api/days/2024-01-01").at("/sales/570").asText())
                    .isEqualTo("1000.00");
        });
    }

    @Test
    void goodEventsAreStoredBesideRefusedOnesAndResendingIsSafe() {
        String[] lines = {
            order("m1", "2024-02-01T09:00:00Z", "u", "Food", "17.08"),
            "",
            "{broken",
            order("m-negative", "2024-02-01T09:00:00Z", "u", "Food", "-1"),
            order("m2", "2024-02-01T09:00:00Z", "u", "Food", "19.99"),
            order("m3", "2024-02-01T09:00:00Z", "u", "Food", "4.56")
        };

        for (int attempt = 0; attempt < 2; attempt++) {
            server().send(lines)
                    .then()
                    .statusCode(422)
                    .body("rejected[0].line", equalTo(3))
                    .body("rejected[1].line", equalTo(4))
                    .body("rejected[1].order_id", equalTo("m-negative"))
                    .body("rejected[1].field", equalTo("amount"));
        }

        afterSending(() -> {
            assertThat(summary("2024-02-01").get("gmv").asText()).isEqualTo("41.63");
            server().as(ADMIN).get("/api/rejected").then().body("rejected.order_id", hasItem("m-negative"));
        });
    }

    @Test
    void anEditReplacesItsOrderAndAReusedIdIsListed() {
        server().send(order("e1", "2024-03-01T09:00:00Z", "first", "Food", "100"));
        afterSending(() -> assertThat(summary("2024-03-01").get("gmv").asText()).isEqualTo("100.00"));

        server().send(order("e1", "2024-03-01T09:00:00Z", "first", "Food", "99"));
        afterSending(() -> server().as(ADMIN).get("/api/rejected").then().body("rejected.order_id", hasItem("e1")));

        server().send(
                        order("e1", "2024-03-02T09:00:00Z", "second", "Toys", "80,\"version\":2"),
                        order("e1", "2024-03-01T09:00:00Z", "first", "Food", "90,\"version\":1"));
        afterSending(() -> assertThat(server().get("/api/summary?from=2024-03-01&to=2024-03-02"))
                .hasToString("""
                {"gmv":"80.00","refunds":"0.00","net":"80.00","orders":1,"categories":[{"name":"Toys","sales":"80.00"}],\
                "days":[{"day":"2024-03-02","gmv":"80.00","refunds":"0.00","net":"80.00","orders":1,"buyers":1}]}"""));
    }

    @Test
    void takesAnObjectAnArrayAndGzipAndConvertsCurrencies() throws IOException {
        String[] many = IntStream.range(0, 3_000)
                .mapToObj(n -> order("z" + n, "2024-04-01T09:00:00Z", "u" + n, "Food", "1"))
                .toArray(String[]::new);

        postJson(
                        order("eur", "2024-04-01T09:00:00Z", "u", "Food", "10,\"currency\":\"eur\"")
                                .getBytes(UTF_8),
                        "identity")
                .then()
                .statusCode(stored());
        postJson(gzip(("[" + String.join(",", many) + "]").getBytes(UTF_8), 1), "gzip")
                .then()
                .statusCode(stored())
                .body("accepted", equalTo(3_000));

        afterSending(() -> assertThat(summary("2024-04-01").get("gmv").asText()).isEqualTo("3011.00"));
    }

    @Test
    void whatCannotBeReadGetsAProblem() throws IOException {
        postJson("[{".getBytes(UTF_8), "identity").then().statusCode(400).contentType("application/problem+json");
        postJson("{}".getBytes(UTF_8), "gzip").then().statusCode(400).body("detail", containsString("gzip"));
        postJson(gzip(new byte[1 << 20], 65), "gzip").then().statusCode(413).body("detail", containsString("64 MB"));
        server().as(VIEW)
                .get("/api/dashboard?at=yesterday")
                .then()
                .statusCode(400)
                .body("field", equalTo("at"));
        server().as(VIEW)
                .get("/api/summary?from=2024-02-30&to=2024-03-01")
                .then()
                .body("field", equalTo("from"));
    }

    @Test
    void eachTokenOpensItsOwnDoors() {
        server().anonymous().get("/api/dashboard").then().statusCode(401);
        server().as("wrong").get("/api/dashboard").then().statusCode(401);
        server().as(INGEST).get("/api/dashboard").then().statusCode(403);
        server().as(VIEW).post("/api/orders").then().statusCode(403);
        server().as(VIEW).get("/api/rejected").then().statusCode(403);
        server().anonymous().get("/q/health/live").then().statusCode(200);
    }

    @Test
    void aLinkTradesItsTokenForACookie() {
        Response redirect = server().anonymous().redirects().follow(false).get("/?at=1&token=" + VIEW);

        assertThat(redirect.header("Location")).isEqualTo("./?at=1");
        assertThat(redirect.header("Set-Cookie"))
                .containsIgnoringCase("HttpOnly")
                .doesNotContain(VIEW);
        server().anonymous()
                .cookies(redirect.cookies())
                .get("/api/dashboard")
                .then()
                .statusCode(200);
    }

    @Test
    void patchesKeepAViewerEqualToTheServer() {
        try (TestViewer viewer = new TestViewer(server(), "/ws/dashboard", VIEW)) {
            viewer.awaitDashboard(dashboard -> dashboard.has("today"));
            for (int n = 1; n <= 12; n++) {
                server().send(order("p" + n, "now", "secret-user", "Pushed " + n % 11, n + "000000"));
            }

            JsonNode pushed = viewer.awaitDashboard(dashboard ->
                    dashboard.at("/top_categories/0/sales").asText().equals("13000000.00"));

            assertThat(pushed.get("top_categories"))
                    .isEqualTo(server().get("/api/dashboard").get("top_categories"));
            assertThat(pushed.toString()).doesNotContain("secret-user", "p12");
            assertThat(viewer.types()).startsWith("snapshot").contains("patch");
        }
    }

    @Test
    void saysThatOrdersAreOnlyPosted() {
        server().as(ADMIN).get("/api/orders").then().statusCode(405).header("Allow", "POST");
    }

    @Test
    void describesItselfToToolsAndMonitors() {
        server().as(ADMIN).get("/q/openapi").then().statusCode(200).body(containsString("/api/orders"));
        server().as(ADMIN).get("/q/metrics").then().statusCode(200).body(containsString("tallyboard_events_total"));
    }

    private JsonNode summary(String day) {
        return server().get("/api/summary?from=" + day + "&to=" + day);
    }

    private Response postJson(byte[] body, String encoding) {
        return server().as(INGEST)
                .contentType("application/json")
                .header("Content-Encoding", encoding)
                .body(body)
                .post("/api/orders");
    }

    private static byte[] gzip(byte[] bytes, int times) throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            for (int i = 0; i < times; i++) {
                out.write(bytes);
            }
        }
        return zipped.toByteArray();
    }

    private static String order(String id, String time, String user, String category, String amount) {
        return """
                {"order_id":"%s","timestamp":"%s","user_id":"%s","category":"%s","amount":%s}""".formatted(id, time, user, category, amount);
    }
}
