package io.tallyboard.server.cluster;

import static io.tallyboard.server.cluster.TestCluster.awaitSharedBy;
import static io.tallyboard.server.cluster.TestCluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.response.Response;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.data.DataDirectory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** One cluster's bad day, in order. Each mishap comes under load and ends with the totals of a naive count. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FailoverIT {
    private static TestCluster cluster;
    private static TestServer first;
    private static TestServer second;
    private static Traffic traffic;

    @BeforeAll
    static void startOneNode(@TempDir Path folder) {
        cluster = new TestCluster(folder);
        first = cluster.node().start();
        second = cluster.node();
        traffic = new Traffic(cluster, List.of(first, second));
    }

    @AfterAll
    static void stop() {
        traffic.close();
        cluster.close();
    }

    @BeforeEach
    void startTraffic() {
        traffic.start();
    }

    @Test
    @Order(1)
    void aNodeIsAdded() {
        second.start();

        awaitSharedBy(first, second);
        traffic.stopAndCheck(first, second);
    }

    @Test
    @Order(2)
    void aNodeIsKilledAndTheOtherTakesOver() {
        second.kill();

        // Until the takeover there is no total, rather than a smaller one.
        int meanwhile = first.as(TestServer.VIEW).get("/api/dashboard").statusCode();
        if (meanwhile != 503) {
            assertThat(first.as(TestServer.ADMIN).get("/q/metrics").asString()).contains("tallyboard_shards_local 4.0");
        }
        awaitSharedBy(first);
        traffic.stopAndCheck(first);
    }

    @Test
    @Order(3)
    void itReturnsWithTheFilesOfItsCrashWhileTheOtherLosesItsDisk() {
        first.kill();
        DataDirectory.delete(first.data());

        TestCluster.startTogether(first, second);

        traffic.stopAndCheck(first, second);
    }

    @Test
    @Order(4)
    void theBrokerIsKilledAndRestarted() {
        cluster.broker.kill();

        Response unconfirmed = first.send("{\"order_id\":\"t0\"}");
        assertThat(unconfirmed.statusCode()).isEqualTo(503);
        assertThat(unconfirmed.header("Retry-After")).isNotNull();
        eventually().untilAsserted(() -> {
            Response health = second.anonymous().get("/q/health/ready");
            assertThat(health.statusCode()).isEqualTo(503);
            assertThat(health.asString()).contains("Kafka cannot be reached");
        });
        assertThat(second.get("/api/dashboard").at("/status/reason").asText()).isEqualTo("Kafka cannot be reached.");
        assertThat(second.as(TestServer.ADMIN).get("/q/metrics").asString()).contains("tallyboard_kafka_reachable 0.0");

        cluster.broker.start();

        awaitSharedBy(first, second);
        traffic.stopAndCheck(first, second);
    }

    @Test
    @Order(5)
    void aNodeStopsCleanlyAndReturns() {
        second.stop();
        second.start();

        awaitSharedBy(first, second);
        traffic.stopAndCheck(first, second);
    }
}
