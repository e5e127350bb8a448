package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.restassured.response.Response;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.live.TestViewer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a small file system of its own, so it is skipped where this user may not mount one. */
class FullDiskIT {
    private final Shopper shopper = new Shopper();

    @Test
    void ingestPausesAndResumesWhileTheWallStaysUp(@TempDir Path disk) throws Exception {
        assumeTrue(succeeds("mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", disk.toString()), "cannot mount");
        try (TestServer server = new TestServer(disk.resolve("data")).start();
                TestViewer wall = new TestViewer(server, "/ws/dashboard", TestServer.VIEW)) {
            for (int time = 0; time < 2; time++) {
                shopper.sendBatches(server, 10);
                fill(disk.resolve("filler"));
                await().atMost(Duration.ofMinutes(1))
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> shopper.sendNext(server) == 503);
                assertSaysWhyAndStillShows(server, wall);

                Files.delete(disk.resolve("filler"));
                wall.awaitDashboard(shown -> shown.at("/status/state").asText().equals("ok"));
                assertThat(server.anonymous().get("/q/health/ready").statusCode())
                        .isEqualTo(200);
                shopper.settleAndCheck(server);
            }
            server.kill();
            shopper.settleAndCheck(server.start());
        } finally {
            assertThat(succeeds("umount", disk.toString())).isTrue();
        }
    }

    private void assertSaysWhyAndStillShows(TestServer server, TestViewer wall) {
        Response refused = server.send("{\"order_id\":\"x\",\"timestamp\":\"now\",\"amount\":1}");
        assertThat(refused.statusCode()).isEqualTo(503);
        assertThat(refused.header("Retry-After")).isNotNull();
        assertThat(refused.asString()).contains("the disk is full");

        Response health = server.anonymous().get("/q/health/ready");
        assertThat(health.statusCode()).isEqualTo(503);
        assertThat(health.asString()).contains("the disk is full");
        assertThat(server.anonymous().get("/q/health/live").statusCode()).isEqualTo(200);

        wall.awaitDashboard(shown -> shown.at("/status/reason").asText().contains("the disk is full"));
        assertThat(server.get(Shopper.SUMMARY).get("orders").asLong()).isEqualTo(shopper.acknowledgedOrders());
    }

    private static void fill(Path file) {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int megabyte = 0; megabyte <= 64; megabyte++) {
                out.write(new byte[1 << 20]);
            }
        } catch (IOException full) {
            assertThat(file.toFile().getUsableSpace()).isLessThan(1 << 20);
        }
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command).start().waitFor() == 0;
        } catch (IOException noSuchCommand) {
            return false;
        }
    }
}
