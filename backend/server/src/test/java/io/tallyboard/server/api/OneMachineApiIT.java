package io.tallyboard.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.live.TestViewer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OneMachineApiIT extends ApiCases {
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data).with("TALLYBOARD_RATES_EUR", "1.1").start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Override
    protected TestServer server() {
        return server;
    }

    @Override
    protected int stored() {
        return 200;
    }

    @Override
    protected void afterSending(Runnable assertions) {
        assertions.run();
    }

    @Test
    void aQuietLineStillCarriesMessagesAndTheLatencies() {
        try (TestViewer viewer = new TestViewer(server, "/ws/dashboard", TestServer.VIEW)) {
            viewer.awaitDashboard(dashboard -> dashboard.has("at"));
            server.send("{\"order_id\":\"timed\",\"timestamp\":\"now\",\"amount\":1}");

            JsonNode latency = viewer.awaitDashboard(
                            dashboard -> dashboard.at("/latency/push/p99_ms").isNumber())
                    .get("latency");

            assertThat(latency.at("/disk/p50_ms").asDouble()).isPositive();
        }
    }

    @Test
    void aViewerWhoVanishesLeavesNoErrorInTheLog() throws IOException {
        String handshake =
                "GET /ws/dashboard HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        + "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
                        + "Authorization: Bearer " + TestServer.VIEW + "\r\n\r\n";
        try (Socket viewer = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
            viewer.getOutputStream().write(handshake.getBytes(StandardCharsets.US_ASCII));
            assertThat(viewer.getInputStream().readNBytes(1_000)).hasSize(1_000);
            // Closing now sends a reset.
            viewer.setSoLinger(true, 0);
        }

        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .until(() ->
                        server.as(TestServer.ADMIN).get("/q/metrics").asString().contains("tallyboard_viewers 0.0"));
        assertThat(server.output()).doesNotContain("Connection reset");
    }

    @Test
    void aSecondServerOnTheSameDirectoryIsRefused() {
        Cli.Result second =
                Cli.run("serve", "--port", "0", "--data", server.data().toString());

        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).hasLineCount(1).contains("another server");
    }
}
