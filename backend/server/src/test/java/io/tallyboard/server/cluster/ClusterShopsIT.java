package io.tallyboard.server.cluster;

import static io.tallyboard.server.cluster.TestCluster.eventually;
import static io.tallyboard.server.shops.TestShops.summary;
import static io.tallyboard.server.shops.TestShops.withSecrets;
import static io.tallyboard.server.shops.TestShops.woo;
import static io.tallyboard.server.shops.TestShops.wooOrder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterShopsIT {
    private static final int ORDERS = 20;

    @Test
    void twoNodesThatTakeDeliveriesAtOnceAgreeOnTotalsBuyersFailuresAndCategories(@TempDir Path folder) {
        try (TestCluster cluster = new TestCluster(folder)) {
            TestServer first = withSecrets(cluster.node()).with("TALLYBOARD_ZONE", "UTC");
            TestServer second = withSecrets(cluster.node()).with("TALLYBOARD_ZONE", "UTC");
            TestCluster.startTogether(first, second);

            // Both need the key of the buyers' hashes for their first delivery, so they race to make it.
            CompletableFuture<Void> toFirst = CompletableFuture.runAsync(() -> deliverAll(first, 1));
            deliverAll(second, 2);
            toFirst.join();
            woo(first, "{\"id\":999}").then().statusCode(200);
            first.as(TestServer.ADMIN)
                    .contentType("application/json")
                    .body("[{\"product\":\"Tea\",\"category\":\"Food\"}]")
                    .put("/api/catalogue");
            TestCluster.settle(second);

            eventually().untilAsserted(() -> {
                JsonNode day = summary(second, 1);
                assertThat(day.get("gmv").asText()).isEqualTo("2200.00");
                assertThat(day.get("net").asText()).isEqualTo("200.00");
                assertThat(day.at("/days/0/buyers").asInt()).isEqualTo(1);
                assertThat(day.at("/categories/0/name").asText()).isEqualTo("Food");
                assertThat(second.get("/api/deliveries").get("failed").asInt()).isEqualTo(1);
            });
        }
    }

    /** Orders that are refunded in part and then cancelled, and one that only this node hears of. */
    private static void deliverAll(TestServer node, int number) {
        String refund = "{\"id\":1,\"total\":\"-30.00\"}";
        List<String> bodies = new ArrayList<>(List.of(wooOrder(100 + number, 1, "completed", "")));
        for (int id = 1; id <= ORDERS; id++) {
            bodies.add(wooOrder(id, 1, "processing", ""));
            bodies.add(wooOrder(id, 1, "processing", refund));
            bodies.add(wooOrder(id, 1, "cancelled", refund));
        }
        Collections.shuffle(bodies, new Random(number));
        bodies.forEach(body -> woo(node, body).then().statusCode(200).body("outcome", equalTo("queued")));
    }
}
