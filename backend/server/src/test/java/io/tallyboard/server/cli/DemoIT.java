package io.tallyboard.server.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.load.api.ServerApi;
import io.tallyboard.server.Cli;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Test
    void showsALivingShopWithHistoryAndLeavesNothingBehind(@TempDir Path temp) throws Exception {
        try (ServerSocket notABroker = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Map<String, String> environment = Map.of(
                    "JAVA_OPTS", "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temp,
                    "TALLYBOARD_KAFKA", "127.0.0.1:" + notABroker.getLocalPort());
            Cli.Running demo = Cli.start(environment, "demo", "--port=0", "--zone=Asia/Tokyo", "--currency=JPY");
            try {
                await().atMost(PATIENCE)
                        .until(() ->
                                demo.out().contains("Ctrl-C") || !demo.process().isAlive());
                Matcher admin =
                        Pattern.compile("(http\\S+)/admin/\\?token=(\\S+)").matcher(demo.out());
                assertThat(admin.find()).as(demo.err()).isTrue();
                assertThat(demo.out()).contains("Open the wall: " + admin.group(1) + "/?token=");
                checkShop(new ServerApi(URI.create(admin.group(1)), admin.group(2)));
                assertThat(temp).isDirectoryContaining("glob:**tallyboard-demo-*");
            } finally {
                demo.process().destroy();
            }
            assertThat(demo.finish().err()).isEmpty();
            assertThat(temp).isDirectoryNotContaining("glob:**tallyboard-demo-*");
        }
    }

    private static void checkShop(ServerApi server) throws Exception {
        JsonNode dashboard = server.get("/api/dashboard");
        assertThat(dashboard.path("zone").asText()).isEqualTo("Asia/Tokyo");
        assertThat(dashboard.path("top_products")).hasSize(10);
        assertThat(dashboard.at("/intake/rejected").asLong()).isZero();
        assertThat(dashboard.at("/intake/late").asLong())
                .as("only live stragglers")
                .isLessThan(10);

        LocalDate today = LocalDate.parse(dashboard.path("day").asText());
        JsonNode days = server.get("/api/summary?from=" + today.minusDays(8) + "&to=" + today.minusDays(1))
                .path("days");
        double target = dashboard.path("target").asDouble();
        assertThat(days).hasSize(8).allSatisfy(day -> {
            assertThat(day.path("gmv").asDouble()).isBetween(target * 0.6, target * 1.5);
            assertThat(day.path("refunds").asDouble()).isPositive();
        });
        JsonNode visits = dashboard.path("sessions");
        await().atMost(PATIENCE)
                .until(() -> !server.get("/api/dashboard").path("sessions").equals(visits));
    }
}
