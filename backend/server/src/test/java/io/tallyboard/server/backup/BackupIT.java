package io.tallyboard.server.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.ledger.Damage;
import io.tallyboard.server.ledger.Shopper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupIT {
    private static final String DASHBOARD = "/api/dashboard?at=2024-03-01T02:00:00Z";

    private static Path backup;
    private static JsonNode dashboard;
    private static long ordersBefore;

    @TempDir
    private Path folder;

    /** The orders that come during the backup are later than the dashboard that is compared. */
    @BeforeAll
    static void backUpUnderLoad(@TempDir Path shared) {
        backup = shared.resolve("my backup.zip");
        Shopper shopper = new Shopper();
        try (TestServer server = new TestServer(shared.resolve("data"), "--currency", "EUR").start()) {
            shopper.sendBatches(server, 20);
            server.as(TestServer.ADMIN)
                    .contentType("application/json")
                    .body("{\"default\":\"5000\"}")
                    .put("/api/target");
            dashboard = figures(server);
            ordersBefore = shopper.acknowledgedOrders();

            CompletableFuture<Void> load = CompletableFuture.runAsync(() -> shopper.sendBatches(server, 100));
            Cli.Result result =
                    Cli.run("backup", backup.toString(), "--data", server.data().toString());
            load.join();

            assertThat(result.status()).as(result.err()).isZero();
            assertThat(server.data().resolve("backup-in-progress")).doesNotExist();
        }
    }

    @Test
    void aClientThatHangsUpDoesNotBlockTheNextBackup() throws Exception {
        try (TestServer server = new TestServer(folder.resolve("data")).start()) {
            new Shopper().sendBatches(server, 20);
            String request = "POST /api/backup HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n"
                    + "Authorization: Bearer " + TestServer.ADMIN + "\r\n\r\n";
            for (int patienceMillis : new int[] {0, 10, 100}) {
                try (Socket client = new Socket(
                        InetAddress.getLoopbackAddress(),
                        URI.create(server.url()).getPort())) {
                    client.getOutputStream().write(request.getBytes(StandardCharsets.US_ASCII));
                    Thread.sleep(patienceMillis);
                }

                Awaitility.await()
                        .atMost(Duration.ofSeconds(30))
                        .until(() ->
                                server.as(TestServer.ADMIN).post("/api/backup").statusCode() == 200);
            }
        }
    }

    @Test
    void aRestoredServerShowsTheSameDashboard() {
        assertThat(restore(backup).status()).isZero();
        try (TestServer restored = new TestServer(folder.resolve("data")).start()) {
            assertThat(figures(restored)).isEqualTo(dashboard);
            assertThat(dashboard.get("target").asText()).isEqualTo("5000.00");
            long orders = restored.get(Shopper.SUMMARY).get("orders").asLong();
            assertThat(orders).isGreaterThanOrEqualTo(ordersBefore);
            assertThat(orders % Shopper.ORDERS_PER_BATCH).isZero();
        }
    }

    @Test
    void aBackupIsPrivateAndHoldsNoToken() throws IOException {
        assertThat(Files.getPosixFilePermissions(backup)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (ZipFile zip = new ZipFile(backup.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                assertThat(entry.getName()).matches("ledger/.*|shop.json|backup.json");
                String content = new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1);
                assertThat(content.contains(TestServer.ADMIN)).isFalse();
            }
        }
    }

    @Test
    void nothingIsOverwritten() throws IOException {
        Path kept =
                Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("notes"), "mine");
        assertRefused(restore(backup), "is not empty");
        assertRefused(Cli.run("backup", kept.toString()), "never replaces a file");
        assertThat(kept).hasContent("mine");
    }

    @Test
    void aDamagedArchiveIsRefusedAndLeavesNothing() throws IOException {
        for (Damage damage : List.of(Damage.CUT_IN_HALF, Damage.BIT_FLIPPED)) {
            Path damaged = Files.copy(backup, folder.resolve(damage + ".zip"));
            damage.applyTo(damaged);
            assertRefused(restore(damaged), "is damaged");
        }
        assertRefused(restore(repacked(".blob", null)), "is damaged");
        assertRefused(restore(repacked("shop.json", "{\"format\":2}")), "format 2");
        assertThat(folder.resolve("data")).isEmptyDirectory();
    }

    /** A sound zip file in which the entries with this ending are changed, or for null left out. */
    private Path repacked(String ending, String content) throws IOException {
        Path copy = folder.resolve("repacked" + ending + ".zip");
        try (ZipFile zip = new ZipFile(backup.toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(copy))) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                boolean changed = entry.getName().endsWith(ending);
                if (!changed || content != null) {
                    out.putNextEntry(new ZipEntry(entry.getName()));
                    out.write(
                            changed
                                    ? content.getBytes(ISO_8859_1)
                                    : zip.getInputStream(entry).readAllBytes());
                }
            }
        }
        return copy;
    }

    private Cli.Result restore(Path archive) {
        return Cli.run(
                "restore", archive.toString(), "--data", folder.resolve("data").toString());
    }

    private static void assertRefused(Cli.Result result, String reason) {
        assertThat(result.err()).contains(reason).hasLineCount(1);
        assertThat(result.status()).isEqualTo(1);
    }

    private static JsonNode figures(TestServer server) {
        return ((ObjectNode) server.get(DASHBOARD)).without(List.of("latency", "latest_day"));
    }
}
