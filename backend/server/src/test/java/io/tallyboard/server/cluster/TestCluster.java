package io.tallyboard.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.TestBroker;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** Nodes that share a cluster name on the test broker. */
final class TestCluster implements AutoCloseable {
    /** A zone in which it is about noon, so that "today" stays today while a test runs. */
    @SuppressWarnings("TimeInStaticInitializer") // All nodes of a run must get the same zone.
    static final ZoneOffset ZONE =
            ZoneOffset.ofHours(12 - LocalTime.now(ZoneOffset.UTC).getHour());

    final TestBroker broker = TestBroker.shared();
    final String name = "test-" + UUID.randomUUID();

    private final Path folder;
    private final List<TestServer> nodes = new ArrayList<>();

    TestCluster(Path folder) {
        this.folder = folder;
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(3)).pollInSameThread().pollDelay(Duration.ZERO);
    }

    /** Not yet started. It keeps its port through restarts, as a real node does. */
    TestServer node() {
        TestServer node = new TestServer(folder.resolve("node-" + nodes.size()))
                .with("TALLYBOARD_KAFKA", broker.address())
                .with("TALLYBOARD_KAFKA_CLUSTER", name)
                .with("TALLYBOARD_KAFKA_CLIENT_SESSION_TIMEOUT_MS", "5000")
                .with("TALLYBOARD_KAFKA_CLIENT_TRANSACTION_TIMEOUT_MS", "6000")
                .with("TALLYBOARD_ZONE", ZONE.getId())
                .with("TALLYBOARD_KAFKA_PARTITIONS", "4")
                .with("TALLYBOARD_PORT", Integer.toString(TestBroker.freePort()));
        nodes.add(node);
        return node;
    }

    String inputTopic() {
        return name + ".orders";
    }

    /** Waits until the shards are on just these nodes, and each node can reach them all. */
    static void awaitSharedBy(TestServer... nodes) {
        List<String> addresses =
                Stream.of(nodes).map(node -> node.url().replace("http://", "")).toList();
        eventually().untilAsserted(() -> {
            for (TestServer node : nodes) {
                JsonNode overview = node.get("/api/cluster");
                Set<String> owners = new TreeSet<>();
                overview.get("owners").forEach(owner -> owners.add(owner.asText()));
                assertThat(owners).containsExactlyInAnyOrderElementsOf(addresses);
                assertThat(overview.at("/status/state").asText())
                        .as("%s", overview)
                        .isEqualTo("ok");
                node.get("/api/dashboard");
            }
        });
    }

    static void startTogether(TestServer... nodes) {
        Stream.of(nodes).forEach(TestServer::launch);
        Stream.of(nodes).forEach(TestServer::awaitStarted);
        awaitSharedBy(nodes);
    }

    /** Waits until all that Kafka holds has been counted. */
    static void settle(TestServer node) {
        eventually().untilAsserted(() -> {
            assertThat(node.get("/api/cluster").at("/backlog/records").asLong()).isZero();
            node.get("/api/dashboard");
        });
    }

    @Override
    public void close() {
        nodes.forEach(TestServer::close);
    }
}
