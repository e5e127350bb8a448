package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartIT {
    @Test
    void answeredOrdersOutliveKillsAndTheShopKeepsItsZoneAndCurrency(@TempDir Path data) {
        String[] orders = IntStream.range(0, 5)
                .mapToObj(n -> "{\"order_id\":" + n + ",\"timestamp\":\"2024-01-01 23:30:00\",\"amount\":10}")
                .toArray(String[]::new);
        try (TestServer first = new TestServer(data, "--zone", "Asia/Tokyo", "--currency", "jpy").start()) {
            first.send(orders).then().body("accepted", equalTo(5));
        }
        new TestServer(data).start().kill();
        new TestServer(data).start().stop();

        try (TestServer server = new TestServer(data).start()) {
            server.send(orders).then().statusCode(200).body("duplicates", equalTo(5));

            JsonNode dashboard = server.get("/api/dashboard?at=2024-01-01T14:30:00Z");
            assertThat(dashboard.at("/today/gmv").asText()).isEqualTo("50.00");
            assertThat(dashboard.at("/today/orders").asInt()).isEqualTo(5);
            assertThat(dashboard.get("zone").asText()).isEqualTo("Asia/Tokyo");
        }

        Cli.Result otherCurrency = Cli.run("serve", "--port", "0", "--data", data.toString(), "--currency", "USD");
        assertThat(otherCurrency.status()).isEqualTo(1);
        assertThat(otherCurrency.err()).hasLineCount(1).contains("JPY", "USD");
    }
}
