package io.tallyboard.server.cluster;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.cluster.TestCluster.eventually;
import static io.tallyboard.server.cluster.TestCluster.settle;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestBroker;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.alerts.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Two nodes, one of which logs in with SASL, on an input topic that another system made. Each test keeps to a day of its own. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    private static final int LAST = Integer.MAX_VALUE;

    private static TestCluster cluster;
    private static String topic;
    private static Producer<String, String> producer;
    private static TestServer first;
    private static TestServer second;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        cluster = new TestCluster(folder);
        topic = "shop-" + cluster.name;
        try (Admin admin = cluster.broker.admin()) {
            admin.createTopics(List.of(new NewTopic(topic, 3, (short) 1))).all().get();
        }
        producer = cluster.broker.producer();
        producer.send(new ProducerRecord<>(topic, 1, "any key", order("early", "2024-01-01T12:00:00Z", "7")))
                .get();

        first = node();
        second = node().with("TALLYBOARD_KAFKA", cluster.broker.saslAddress())
                .with("TALLYBOARD_KAFKA_CONFIG", saslSettings(folder).toString());
        TestCluster.startTogether(first, second);
    }

    @AfterAll
    static void stop() {
        producer.close();
        cluster.close();
    }

    @Test
    void whatTheTopicAlreadyHeldIsCounted() {
        settle(first);

        assertThat(gmvOn("2024-01-01")).isEqualTo("7.00");
    }

    @Test
    void aMalformedRecordIsListedAndTheConsumerGoesOn() throws Exception {
        produce(0, order("good-1", "2024-02-01T12:00:00Z", "1"));
        long offset = produce(0, "{\"order_id\":");
        produce(0, null);
        produce(0, order("good-2", "2024-02-01T12:00:00Z", "2"));
        settle(first);

        assertThat(gmvOn("2024-02-01")).isEqualTo("3.00");
        assertThat(second.get("/api/rejected").findValuesAsText("message"))
                .filteredOn(message -> message.contains("(partition 0"))
                .singleElement()
                .asString()
                .startsWith("is not valid JSON")
                .endsWith("(partition 0, offset " + offset + ")");
    }

    @Test
    void oneOrderOnOnePartitionIsShownAndItsMinuteSettlesInSilence() throws Exception {
        // Received on time, in a minute that has settled by now, though nothing has come since.
        Instant time = Instant.now().minus(2, MINUTES);
        producer.send(new ProducerRecord<>(topic, 2, time.toEpochMilli(), null, order("lone", time.toString(), "5")))
                .get();

        eventually()
                .untilAsserted(
                        () -> assertThat(minuteOf(time).get("sales").asText()).isEqualTo("5.00"));
        assertThat(minuteOf(time).get("state").asText()).isEqualTo("settled");
    }

    @Test
    void aBodyAndAnEventLargerThanAUsualRecordAreStoredWhole() {
        String line = "{\"product\":\"" + "x".repeat(400) + "\",\"amount\":1}";
        List<String> events = new ArrayList<>(IntStream.range(0, 100_000)
                .mapToObj(number -> order("bulk-" + number, "2024-03-01T12:00:00Z", "1"))
                .toList());
        events.add("{\"order_id\":\"wide\",\"timestamp\":\"2024-03-01T12:00:00Z\",\"items\":[%s]}"
                .formatted(String.join(",", Collections.nCopies(10_000, line))));

        second.send(events.toArray(String[]::new)).then().statusCode(202).body("accepted", equalTo(100_001));
        settle(first);

        assertThat(gmvOn("2024-03-01")).isEqualTo("110000.00");
    }

    @Test
    void anImportStaysAnImport() {
        first.send(order("kept", "2024-04-01T12:00:00Z", "10"));
        settle(first);

        String body = order("kept", "2024-04-01T12:00:00Z", "99,\"version\":2")
                + order("imported", "2024-04-01T12:00:00Z", "1");
        second.as(ADMIN)
                .contentType("application/json")
                .body(body)
                .post("/api/orders?source=import")
                .then()
                .statusCode(202);
        settle(first);

        assertThat(gmvOn("2024-04-01")).isEqualTo("11.00");
        assertThat(first.get("/api/rejected").toString()).contains("An import never changes");
    }

    @Test
    void theFileCommandsSayOnlyWhatIsKnown(@TempDir Path folder) throws IOException {
        String firstRow = "order_id,timestamp,amount\nfile-1,2024-06-01T12:00:00Z,10\n";
        Path part = Files.writeString(folder.resolve("part.csv"), firstRow);
        Path whole = Files.writeString(folder.resolve("whole.csv"), firstRow + "file-2,2024-06-01T12:00:00Z,5\n");
        String data = "--data=" + first.data();

        assertThat(Cli.run("import", part.toString(), data).out())
                .contains("Sent 1 event to the cluster")
                .doesNotContain("Stored");
        assertThat(Cli.run("import", part.toString(), data, "--json")
                        .json()
                        .path("queued")
                        .asBoolean())
                .isTrue();
        Cli.Result fixed = Cli.run("reconcile", whole.toString(), data, "--fix");

        assertThat(fixed.out()).contains("the wall equals the file");
        assertThat(fixed.status()).isZero();
        assertThat(gmvOn("2024-06-01")).isEqualTo("15.00");
    }

    @Test
    void aSettingMadeOnOneNodeShowsOnTheOtherAndOneNodeLeads() {
        String target = "{\"default\":\"1234.00\",\"days\":{}}";
        first.as(ADMIN)
                .contentType("application/json")
                .body(target)
                .put("/api/target")
                .then()
                .statusCode(200);

        assertThat(first.get("/api/target").get("default").asText()).isEqualTo("1234.00");
        eventually().until(() -> second.get("/api/dashboard").get("target").asText(), equalTo("1234.00"));
        assertThat(first.get("/api/cluster").get("leads"))
                .isNotEqualTo(second.get("/api/cluster").get("leads"));
    }

    @Test
    void onlyTheAdminMayAskAShardAndOnlyQuestions() {
        String call = "/api/cluster/answers?shard=0&question=";
        first.anonymous()
                .body("{}")
                .post(call + Progress.class.getName())
                .then()
                .statusCode(401);
        first.as(TestServer.VIEW)
                .body("{}")
                .post(call + Progress.class.getName())
                .then()
                .statusCode(403);
        for (String other : List.of("java.lang.String", "io.tallyboard.core.event.Batch", "io.tallyboard.Nothing")) {
            first.as(ADMIN).body("{}").post(call + other).then().statusCode(400).body("field", equalTo("question"));
        }
    }

    @Test
    void nothingInItsOwnTopicsExpires() throws Exception {
        try (Admin admin = cluster.broker.admin()) {
            List<ConfigResource> own = admin.listTopics().names().get().stream()
                    .filter(name -> name.startsWith(cluster.name))
                    .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                    .toList();
            Map<ConfigResource, Config> configs =
                    admin.describeConfigs(own).all().get();

            assertThat(configs).hasSize(5).allSatisfy((name, config) -> {
                assertThat(config.get("retention.ms").value()).isEqualTo("-1");
                assertThat(config.get("retention.bytes").value()).isEqualTo("-1");
            });
        }
    }

    @Test
    void aStallShowsInHealthMetricsAndOnTheWallAndPasses() throws Exception {
        // Nothing behind a producer's unfinished transaction can be read.
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                cluster.broker.address(),
                "transactional.id",
                topic,
                "transaction.timeout.ms",
                600_000);
        try (Producer<String, String> hung =
                new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            hung.initTransactions();
            hung.beginTransaction();
            hung.send(new ProducerRecord<>(topic, 0, null, order("aborted", "2024-05-01T12:00:00Z", "100")))
                    .get();
            produce(0, order("held up", "2024-05-01T12:00:00Z", "1"));

            eventually().untilAsserted(() -> {
                assertThat(first.anonymous().get("/q/health/ready").asString()).contains("DOWN", "seconds behind");
                assertThat(first.get("/api/dashboard").at("/status/reason").asText())
                        .contains("seconds behind");
                assertThat(first.as(ADMIN).get("/q/metrics").asString()).contains("tallyboard_kafka_lag_records 2.0");
            });
            hung.abortTransaction();
        }

        settle(first);
        TestCluster.awaitSharedBy(first, second);
        assertThat(gmvOn("2024-05-01")).isEqualTo("1.00");
    }

    @Test
    void aNodeThatDisagreesIsRefusedAndToldWhy() {
        TestServer zoneAndToken = node().with("TALLYBOARD_ZONE", "Asia/Kathmandu")
                .with("TALLYBOARD_VIEW_TOKEN", "another")
                .launch();
        TestServer currency = node().with("TALLYBOARD_CURRENCY", "EUR").launch();
        TestServer noToken = node().with("TALLYBOARD_ADMIN_TOKEN", null).launch();

        assertThatThrownBy(zoneAndToken::awaitStarted)
                .hasMessageContainingAll("its zone is Asia/Kathmandu", "its view token is not the cluster's");
        assertThatThrownBy(currency::awaitStarted).hasMessageContaining("its currency is EUR but the cluster's is USD");
        assertThatThrownBy(noToken::awaitStarted).hasMessageContaining("set TALLYBOARD_ADMIN_TOKEN");
        assertThat(currency.output()).hasLineCount(1);
    }

    @Test
    @Order(LAST - 1)
    void anAlertShowsOnBothNodesAndIsPostedOnceAlsoWhenTheOtherTakesOver() throws IOException {
        try (Receiver receiver = new Receiver()) {
            second.as(ADMIN)
                    .contentType("application/json")
                    .body(Map.of("url", receiver.url()))
                    .put("/api/alerts/webhook")
                    .then()
                    .statusCode(200);
            Instant lastOrder = Instant.now().minus(3, MINUTES);
            first.send(IntStream.range(0, 1800)
                    .mapToObj(age ->
                            order("steady-" + age, lastOrder.minusSeconds(age).toString(), "1"))
                    .toArray(String[]::new));

            eventually().until(() -> !receiver.messages.isEmpty());
            JsonNode id = receiver.messages.get(0).at("/alert/id");
            assertThat(id.asText()).startsWith("stopped");
            eventually()
                    .untilAsserted(() -> assertThat(List.of(
                                    alertOn(first).path("id"), alertOn(second).path("id")))
                            .containsOnly(id));

            TestServer leader = first.get("/api/cluster").get("leads").asBoolean() ? first : second;
            TestServer heir = leader == first ? second : first;
            leader.stop();
            TestCluster.awaitSharedBy(heir);
            // Changed figures show that it has made a check, and after two it has had its chance to post.
            for (int check = 0; check < 2; check++) {
                JsonNode before = alertOn(heir);
                eventually().until(() -> !alertOn(heir).equals(before));
            }

            assertThat(alertOn(heir).path("id")).isEqualTo(id);
            assertThat(receiver.messages).hasSize(1);
            leader.start();
        }
    }

    @Test
    @Order(LAST)
    void oneNodeCanReplaceTheTokensAndTheOthersThenStandDown() {
        second.stop();
        second.with("TALLYBOARD_VIEW_TOKEN", "new")
                .with("TALLYBOARD_KAFKA_REPLACE_SETTINGS", "true")
                .start();

        eventually().untilAsserted(() -> {
            assertThat(first.anonymous().get("/q/health/ready").asString()).contains("restart this node");
            first.as(TestServer.VIEW).get("/api/dashboard").then().statusCode(503);
        });
    }

    private static TestServer node() {
        return cluster.node().with("TALLYBOARD_KAFKA_TOPIC", topic);
    }

    private static Path saslSettings(Path folder) throws IOException {
        String settings = """
                security.protocol=SASL_PLAINTEXT
                sasl.mechanism=PLAIN
                sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \\
                    username="%s" password="%s";
                """.formatted(TestBroker.SASL_USER, TestBroker.SASL_PASSWORD);
        return Files.writeString(folder.resolve("client.properties"), settings);
    }

    private static long produce(int partition, String value) throws Exception {
        return producer.send(new ProducerRecord<>(topic, partition, null, value))
                .get()
                .offset();
    }

    private static String order(String id, String time, String amount) {
        return "{\"order_id\":\"%s\",\"timestamp\":\"%s\",\"user_id\":\"of %1$s\",\"amount\":%3$s}"
                .formatted(id, time, amount);
    }

    /** Noon in UTC may fall on a neighbouring day in the cluster's zone. */
    private static String gmvOn(String day) {
        LocalDate date = LocalDate.parse(day);
        return second.get("/api/summary?from=" + date.minusDays(1) + "&to=" + date.plusDays(1))
                .get("gmv")
                .asText();
    }

    private static JsonNode alertOn(TestServer node) {
        return node.get("/api/dashboard").at("/alerts/0");
    }

    private static JsonNode minuteOf(Instant time) {
        for (JsonNode minute : first.get("/api/dashboard").get("minutes")) {
            if (minute.get("start").asText().equals(time.truncatedTo(MINUTES).toString())) {
                return minute;
            }
        }
        throw new AssertionError("no minute holds " + time);
    }
}
