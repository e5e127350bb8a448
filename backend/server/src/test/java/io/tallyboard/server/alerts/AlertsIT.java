package io.tallyboard.server.alerts;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.TestServer.VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.ValidatableResponse;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Test
    void aStopShowsOnTheWallAndIsPostedOnceAlsoAcrossARestart(@TempDir Path data) throws IOException {
        try (TestServer server = new TestServer(data).start();
                Receiver receiver = new Receiver()) {
            refusesWhatIsNoWebAddress(server, receiver);
            setWebhook(server, receiver.url()).statusCode(200);
            Instant lastOrder = Instant.now().minusSeconds(180);
            server.send(orders("before", 1800, lastOrder)).then().statusCode(200);

            await().atMost(PATIENCE).until(() -> receiver.messages.size() == 1);
            JsonNode alert = alerts(server).get(0);
            assertThat(alert.path("kind").asText()).isEqualTo("stopped");
            assertThat(alert.path("observed").asLong()).isZero();
            assertThat(alert.path("expected").asLong()).isGreaterThan(100);
            assertThat(Instant.parse(alert.path("since").asText())).isBetween(lastOrder, lastOrder.plusSeconds(60));
            assertThat(receiver.messages.get(0).at("/alert/id")).isEqualTo(alert.path("id"));
            assertThat(server.get("/api/dashboard?at=" + lastOrder).path("alerts"))
                    .isEmpty();

            server.stop();
            server.start();
            assertThat(server.get("/api/alerts/webhook").path("url").asText()).isEqualTo(receiver.url());
            assertThat(alerts(server).get(0).path("id")).isEqualTo(alert.path("id"));
            // Changed figures show that the new process has made a check, and so has had its chance to post.
            JsonNode expected = alerts(server).get(0).path("expected");
            await().atMost(PATIENCE)
                    .until(() -> !alerts(server).get(0).path("expected").equals(expected));

            server.send(orders("after", 30, Instant.now())).then().statusCode(200);
            await().atMost(PATIENCE).until(() -> alerts(server).isEmpty());
            assertThat(receiver.messages).hasSize(1);
            setWebhook(server, null).statusCode(200).body("url", equalTo(null));
        }
    }

    private static void refusesWhatIsNoWebAddress(TestServer server, Receiver receiver) {
        String url = receiver.url();
        List<String> wrong = List.of(
                "",
                "hooks/1",
                "http://",
                url.replace("http", "ftp"),
                url.replace("//", "//me:pw@"),
                url + " x",
                url + "x".repeat(2000));
        for (String address : wrong) {
            setWebhook(server, address).statusCode(400).body("field", equalTo("url"));
        }
        server.as(VIEW).get("/api/alerts/webhook").then().statusCode(403);
    }

    private static ValidatableResponse setWebhook(TestServer server, String url) {
        return server.as(ADMIN)
                .contentType("application/json")
                .body(Collections.singletonMap("url", url))
                .put("/api/alerts/webhook")
                .then();
    }

    private static JsonNode alerts(TestServer server) {
        return server.get("/api/dashboard").path("alerts");
    }

    /** One a second, up to {@code last}. */
    private static String[] orders(String prefix, int count, Instant last) {
        return IntStream.range(0, count)
                .mapToObj(i -> "{\"order_id\":\"%s-%d\",\"timestamp\":\"%s\",\"amount\":5}"
                        .formatted(prefix, i, last.minusSeconds(i)))
                .toArray(String[]::new);
    }
}
