package io.tallyboard.server.cluster;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.cluster.TestCluster.eventually;
import static io.tallyboard.server.cluster.TestCluster.settle;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.ValidatableResponse;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same events, given to a single machine and to two nodes. */
class SameAnswersIT {
    private static final LocalDate DAY = LocalDate.parse("2024-06-02");
    /** The events run across midnight. */
    private static final Instant START = DAY.atStartOfDay().minusHours(1).toInstant(TestCluster.ZONE);

    private static final Map<String, String> WINDOWS = Map.of(
            "tumbling", "'type':'tumbling','size':'10m','group_by':'category','percentiles':true",
            "sliding", "'type':'sliding','size':'30m','slide':'5m','group_by':'product','top':3",
            "sessions", "'type':'session','gap':'10m','group_by':'user_id'");

    private static TestCluster cluster;
    private static Producer<String, String> producer;
    private static TestServer alone;
    private static TestServer first;
    private static TestServer second;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        cluster = new TestCluster(folder);
        try (Admin admin = cluster.broker.admin()) {
            admin.createTopics(List.of(new NewTopic(cluster.inputTopic(), 3, (short) 1)))
                    .all()
                    .get();
        }
        producer = cluster.broker.producer();
        alone = new TestServer(folder.resolve("alone"))
                .with("TALLYBOARD_ZONE", TestCluster.ZONE.getId())
                .launch();
        first = cluster.node();
        second = cluster.node();
        TestCluster.startTogether(first, second);
        alone.awaitStarted();
    }

    @AfterAll
    static void stop() {
        producer.close();
        alone.close();
        cluster.close();
    }

    @Test
    void theDashboardAndTheWindowsAreEqual() throws Exception {
        WINDOWS.forEach((name, definition) -> {
            define(alone, name, definition).statusCode(200);
            define(first, name, definition).statusCode(200);
        });
        List<String> events = RandomEvents.of(2024, START, 3_000);
        int half = events.size() / 2;

        alone.send(events.toArray(String[]::new)).then().statusCode(200);
        first.send(events.subList(0, half).toArray(String[]::new)).then().statusCode(202);
        for (String event : events.subList(half, events.size())) {
            var unused = producer.send(new ProducerRecord<>(cluster.inputTopic(), event));
        }
        producer.flush();
        settle(first);

        assertSame("/api/summary?from=" + DAY.minusDays(1) + "&to=" + DAY);
        assertSame("/api/days/" + DAY);
        for (int minute = 0; minute <= 130; minute += 13) {
            assertSame("/api/dashboard?at=" + START.plus(minute, MINUTES));
        }
        for (String name : WINDOWS.keySet()) {
            String results = "/api/windows/" + name + "/results?to=" + START.plus(180, MINUTES);
            eventually()
                    .untilAsserted(
                            () -> assertThat(alone.get(results).get("results")).isNotEmpty());
            assertSame(results);
        }
    }

    @Test
    void windowsThatNoShardCouldComputeAreRefused() {
        define(second, "count", "'type':'count','count':5").statusCode(400);
        define(second, "by-category", "'type':'session','gap':'5m','group_by':'category'")
                .statusCode(400);
    }

    @Test
    void afterARestartAPartitionHalfAnHourBehindStillCountsOnTime() throws Exception {
        Instant recent = Instant.now().truncatedTo(MINUTES).minus(2, MINUTES);
        Instant old = recent.minus(30, MINUTES);
        define(first, "strict", "'type':'tumbling','size':'1m','late':'drop'").statusCode(200);
        produceOnTime(0, recent, 10);
        settle(first);

        first.stop();
        second.stop();
        produceOnTime(1, old, 3);
        produceOnTime(1, old.plusSeconds(1), 4);
        TestCluster.startTogether(first, second);
        settle(second);

        JsonNode then = second.get("/api/dashboard?at=" + old).at("/minutes/59");
        assertThat(then.get("sales").asText()).isEqualTo("7.00");
        assertThat(then.get("state").asText()).isNotEqualTo("corrected");
        eventually()
                .untilAsserted(() -> assertThat(second.get("/api/windows/strict/results?from=" + old)
                                .findValuesAsText("sales"))
                        .containsExactly("7.00", "10.00"));
    }

    private static void produceOnTime(int partition, Instant time, int amount) throws Exception {
        String order = "{\"order_id\":\"%s\",\"timestamp\":\"%s\",\"user_id\":\"u\",\"amount\":%d}"
                .formatted(time, time, amount);
        producer.send(new ProducerRecord<>(cluster.inputTopic(), partition, time.toEpochMilli(), null, order))
                .get();
    }

    private static ValidatableResponse define(TestServer server, String name, String keys) {
        String json = ("{" + keys + "}").replace('\'', '"');
        return server.as(ADMIN)
                .contentType("application/json")
                .body(json)
                .put("/api/windows/" + name)
                .then();
    }

    private static void assertSame(String path) {
        eventually().untilAsserted(() -> {
            assertThat(figuresOf(first, path)).as(path).isEqualTo(figuresOf(alone, path));
            assertThat(figuresOf(second, path)).as(path).isEqualTo(figuresOf(alone, path));
        });
    }

    /** Leaves out what tells of the order of arrival, or of the server and the other tests. */
    private static JsonNode figuresOf(TestServer server, String path) {
        ObjectNode answer = (ObjectNode) server.get(path);
        answer.remove(List.of("latency", "status", "latest_day"));
        answer.findParents("revision").forEach(row -> ((ObjectNode) row).remove("revision"));
        answer.path("minutes").forEach(minute -> ((ObjectNode) minute).remove("state"));
        return answer;
    }
}
