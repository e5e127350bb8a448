package io.tallyboard.server.windows;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.TestServer.VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.ValidatableResponse;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** Tests share a server, so each marks its events with its own name, and its windows filter by that. */
class WindowsIT {
    private static final String DAY = "2026-01-05T";

    private static TestServer server;
    private String test;

    @BeforeAll
    static void start(@TempDir Path data) throws IOException {
        Files.writeString(
                data.resolve("tallyboard.properties"),
                "tallyboard.windows.from-file={\"type\":\"tumbling\",\"size\":\"1h\",\"filter\":{\"test\":\"none\"}}");
        server = new TestServer(data)
                .with("TALLYBOARD_WINDOWS_FROM_ENV", "{\"type\":\"count\",\"count\":5,\"filter\":{\"test\":\"none\"}}")
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void name(TestInfo info) {
        test = info.getTestMethod().orElseThrow().getName();
    }

    @Test
    void aWindowIsFilledCorrectedAndKeptThroughAKill() {
        server.send(order("a", "10:00:10", "ann", 10), order("b", "10:01:10", "bo", 20));
        define("minutes", "\"type\":\"tumbling\",\"size\":\"1m\"").statusCode(200);
        assertThat(rows("minutes/results", "start", "sales", "revision"))
                .containsExactly(DAY + "10:00:00Z 10.00 0", DAY + "10:01:00Z 20.00 0");

        server.send(order("a", "10:00:10", "ann", 15).replace("{", "{\"version\":2,"));
        List<String> corrected = List.of(DAY + "10:00:00Z 15.00 1", DAY + "10:01:00Z 20.00 0");
        assertThat(rows("minutes/results", "start", "sales", "revision")).isEqualTo(corrected);

        server.stop();
        server.start();
        assertThat(rows("minutes/results", "start", "sales", "revision")).isEqualTo(corrected);
        server.send(order("c", "10:01:20", "cy", 1));
        server.kill();
        server.start();
        assertThat(rows("minutes/results?latest=1", "sales", "buyers")).containsExactly("21.00 2");
        assertThat(rows("minutes/results?to=" + DAY + "10:01:00Z", "sales")).containsExactly("15.00");
        assertThat(server.get("/api/windows/minutes/late").findValuesAsText("order_id"))
                .containsExactlyInAnyOrder(test + "a", test + "b", test + "c");
        assertThat(server.get("/api/windows/minutes").get("state").asText()).isEqualTo("running");

        server.as(ADMIN).delete("/api/windows/minutes").then().statusCode(204);
        server.as(ADMIN).get("/api/windows/minutes/results").then().statusCode(404);
    }

    @Test
    void theSocketHearsAnIdleWindowFireAndThenItsCorrection() {
        define("quick", "\"type\":\"tumbling\",\"size\":\"200ms\",\"out_of_orderness\":\"0s\"");
        try (TestListener listener = new TestListener(server, "quick", ADMIN)) {
            Instant time = Instant.now();
            server.send(order("a", time.toString(), "ann", 10));
            assertThat(listener.nextRow().get("sales").asText()).isEqualTo("10.00");

            server.send(order("b", time.toString(), "bo", 5));
            JsonNode revised = listener.nextRow();
            assertThat(revised.get("sales").asText()).isEqualTo("15.00");
            assertThat(revised.get("revision").asInt()).isEqualTo(1);
        }
    }

    @Test
    void sessionsAreSummedUpByKeyAndJoinedToTheirHour() {
        server.send(
                order("a", "10:00:00", "ann", 1), order("b", "10:02:00", "ann", 2), order("c", "10:30:00", "ann", 4));
        define("visits", "\"type\":\"session\",\"gap\":\"5m\",\"group_by\":\"user_id\"");
        define("hours", "\"type\":\"tumbling\",\"size\":\"1h\",\"group_by\":\"user_id\"");

        assertThat(server.get("/api/windows/visits/keys").get("keys").toString())
                .isEqualTo("[{\"key\":\"ann\",\"windows\":2,\"mean_seconds\":360.0,\"mean_active_seconds\":60.0,"
                        + "\"mean_events\":1.5}]");
        JsonNode joined = server.get("/api/windows/visits/results?with=hours").get("results");
        assertThat(joined).extracting(row -> row.get("sales").asText()).containsExactly("3.00", "4.00");
        assertThat(joined).extracting(row -> row.at("/with/sales").asText()).containsExactly("7.00", "7.00");
    }

    @Test
    void nextLinksGiveEveryRowOnce() {
        server.send(IntStream.range(0, 12_000)
                .mapToObj(i -> order("n" + i, "10:00:00", "user & " + i, 1))
                .toArray(String[]::new));
        define("many", "\"type\":\"tumbling\",\"size\":\"1h\",\"group_by\":\"user_id\"");

        for (String call : List.of("results", "keys")) {
            JsonNode first = server.get("/api/windows/many/" + call);
            JsonNode second = server.get(first.get("next").asText());
            List<String> keys = new ArrayList<>(first.findValuesAsText("key"));
            keys.addAll(second.findValuesAsText("key"));
            assertThat(first.get(call)).hasSize(10_000);
            assertThat(second.has("next")).isFalse();
            assertThat(keys).hasSize(12_000).doesNotHaveDuplicates();
        }
    }

    @Test
    void theViewRoleSeesPinnedWindowsAndNoIds() {
        define("private", "\"type\":\"tumbling\",\"size\":\"1h\",\"group_by\":\"user_id\"");
        put("shown", "{\"type\":\"tumbling\",\"size\":\"1h\",\"filter\":{\"user_id\":\"ann\"},\"pinned\":true}");

        server.as(VIEW)
                .get("/api/windows")
                .then()
                .body("windows.name", equalTo(List.of("shown")))
                .body(not(containsString("ann")));
        server.as(VIEW).get("/api/windows/shown/results").then().statusCode(200);
        Stream.of("private/results", "shown/results?with=private", "shown/late", "shown/keys", "shown")
                .forEach(path ->
                        server.as(VIEW).get("/api/windows/" + path).then().statusCode(403));
        new TestListener(server, "shown", VIEW).close();
        assertThatThrownBy(() -> new TestListener(server, "private", VIEW)).hasMessageContaining("Handshake");
        define("leak", "\"type\":\"tumbling\",\"size\":\"1h\",\"collect\":\"order_id\",\"pinned\":true")
                .statusCode(400)
                .body("field", equalTo("pinned"));
    }

    @Test
    void aWindowThatOverflowsStopsAlone() {
        define("huge", "\"type\":\"count\",\"count\":5000,\"measure\":\"bytes\"");
        define("fine", "\"type\":\"count\",\"count\":5000");

        server.send(IntStream.range(0, 1000)
                        .mapToObj(i -> order("n" + i, "10:00:00", "ann", 1).replace("{", "{\"bytes\":1e12,"))
                        .toArray(String[]::new))
                .then()
                .body("accepted", equalTo(1000));

        server.as(ADMIN).get("/api/windows/huge/results").then().statusCode(409);
        server.as(ADMIN)
                .get("/api/windows/huge")
                .then()
                .body("state", equalTo("stopped"))
                .body("problem", containsString("922 trillion"));
        assertThat(rows("fine/results", "index", "sales", "open")).containsExactly("0 1000.00 true");
    }

    @Test
    void configuredWindowsRunAndCannotBeChanged() {
        server.as(ADMIN)
                .get("/api/windows")
                .then()
                .body("windows.name", hasItem("from-file"))
                .body("windows.name", hasItem("from-env"));
        assertThat(rows("from-file/results")).isEmpty();
        server.as(ADMIN).delete("/api/windows/from-file").then().statusCode(409);
    }

    @Test
    void aPreviewStoresNothing() {
        server.send(order("a", "10:00:00", "ann", 3));

        server.as(ADMIN)
                .contentType("application/json")
                .body("{\"type\":\"tumbling\",\"size\":\"1d\",\"display\":\"table\",\"filter\":{\"test\":\"" + test
                        + "\"}}")
                .post("/api/windows/preview")
                .then()
                .body("results.sales", equalTo(List.of("3.00")));
    }

    private ValidatableResponse define(String name, String keys) {
        return put(name, "{%s,\"filter\":{\"test\":\"%s\"}}".formatted(keys, test));
    }

    private static ValidatableResponse put(String name, String definition) {
        return server.as(ADMIN)
                .contentType("application/x-www-form-urlencoded")
                .body(definition)
                .put("/api/windows/" + name)
                .then();
    }

    private String order(String id, String time, String user, int amount) {
        return "{\"order_id\":\"%s\",\"timestamp\":\"%s\",\"user_id\":\"%s\",\"amount\":%d,\"test\":\"%s\"}"
                .formatted(test + id, time.contains("T") ? time : DAY + time + "Z", user, amount, test);
    }

    private static List<String> rows(String path, String... columns) {
        return server.get("/api/windows/" + path)
                .get("results")
                .valueStream()
                .map(row -> String.join(
                        " ",
                        Stream.of(columns)
                                .map(column -> row.path(column).asText())
                                .toList()))
                .toList();
    }
}
