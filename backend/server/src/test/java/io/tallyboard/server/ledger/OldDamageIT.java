package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.live.TestViewer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Damage to a ledger's oldest file. With {@code -Dslow=true} there are so many events that a start does not read it. */
class OldDamageIT {
    private static final boolean SLOW = Boolean.getBoolean("slow");
    private static final int ORDERS_PER_BODY = 100_000;
    private static final int ORDERS = (SLOW ? 80 : 2) * ORDERS_PER_BODY;
    private static final String DAMAGED = "The ledger is damaged";
    private static final String DAYS = "{\"type\":\"tumbling\",\"size\":\"1d\"}";

    private static Path stopped;

    @TempDir
    Path folder;

    private Path data;
    private List<Path> blobs;

    /** The first day's orders are in the oldest file, and the second day's are all the rest. */
    @BeforeAll
    static void fill(@TempDir Path original) {
        try (TestServer server = new TestServer(original).start()) {
            for (int first = 0; first < ORDERS; first += ORDERS_PER_BODY) {
                assertThat(server.send(orders(first, first == 0 ? 1 : 2)).statusCode())
                        .isEqualTo(200);
                if (first == 0) {
                    // A backup ends the file that is being written.
                    assertThat(server.as(TestServer.ADMIN).post("/api/backup").statusCode())
                            .isEqualTo(200);
                }
            }
            assertThat(server.as(TestServer.ADMIN).post("/api/backup").statusCode())
                    .isEqualTo(200);
            server.stop();
        }
        stopped = original;
    }

    @BeforeEach
    void copy() throws IOException {
        data = Damage.copy(stopped, folder.resolve("data"));
        try (Stream<Path> files = Files.list(data.resolve("ledger"))) {
            blobs = files.filter(file -> file.toString().endsWith(".blob"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DELETED", "EMPTIED", "CUT_IN_HALF"})
    void theOldestFileLostOrCutStopsTheStart(Damage damage) throws IOException {
        damage.applyTo(blobs.get(0));

        assertThatThrownBy(this::open)
                .hasMessageContainingAll(
                        "is damaged", blobs.get(0).getFileName().toString());
    }

    @Test
    void theOldestFileReplacedByOneOfItsSizeStopsTheStart() throws IOException {
        byte[] other = Files.readAllBytes(blobs.get(1));
        Files.write(blobs.get(0), Arrays.copyOf(other, (int) Files.size(blobs.get(0))));

        assertThatThrownBy(this::open).hasMessageContaining("is not the file that was written");
    }

    @Test
    @EnabledIfSystemProperty(named = "slow", matches = "true")
    void aFlippedBitIsFoundAfterTheStart() throws IOException {
        Damage.BIT_FLIPPED.applyTo(blobs.get(0));

        try (TestServer server = new TestServer(data).start()) {
            assertSaysSoAndGivesNoSmallerTotal(server);
        }

        assertThatThrownBy(this::open).hasMessageContaining("is damaged");
    }

    @Test
    void aBitThatFlipsWhileItRunsIsFoundByABackup() throws IOException {
        try (TestServer server = new TestServer(data).start()) {
            Damage.BIT_FLIPPED.applyTo(blobs.get(0));

            assertThat(failedCommand(server, "backup").err()).contains("backup failed");
            assertSaysSoAndGivesNoSmallerTotal(server);
        }

        assertThatThrownBy(this::open).hasMessageContaining("is damaged");
    }

    @Test
    void daysAreNotRebuiltFromADamagedLedger() throws IOException {
        Damage.BIT_FLIPPED.applyTo(blobs.get(0));
        DataDirectory.delete(data.resolve("derived"));

        assertThatThrownBy(this::open).hasMessageContaining("would give wrong totals");
    }

    private void assertSaysSoAndGivesNoSmallerTotal(TestServer server) {
        try (TestViewer wall = new TestViewer(server, "/ws/dashboard", TestServer.VIEW)) {
            wall.awaitDashboard(
                    dashboard -> dashboard.at("/status/reason").asText().contains(DAMAGED));
        }
        assertThat(server.anonymous().get("/q/health/ready").asString()).contains("DOWN", DAMAGED);

        server.as(TestServer.ADMIN).body(DAYS).put("/api/windows/days");
        assertThat(server.as(TestServer.ADMIN).get("/api/windows/days/results").asString())
                .contains("409", "damaged");
        assertThat(server.as(TestServer.ADMIN).post("/api/backup").asString()).contains("409", DAMAGED);
        assertThat(failedCommand(server, "export", "--output").err()).contains("incomplete");
        // How a failed answer ends can depend on timing.
        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(
                            () -> server.as(TestServer.ADMIN).get("/api/export").asString())
                    .isInstanceOf(IOException.class);
        }

        // One of these lies in the damaged part. Whether it is a duplicate cannot be told, and it must not count twice.
        assertThat(server.send(orders(0, 1)).asString()).contains("503", "damaged");
        assertThat(server.get("/api/summary?from=2024-03-01&to=2024-03-02")
                        .get("orders")
                        .asInt())
                .isEqualTo(ORDERS);
    }

    private void open() {
        try (LocalHost host = new LocalHost(new DataDirectory(data), ZoneOffset.UTC, Clock.systemUTC())) {
            host.start(List.of(DayBooks.factory(ZoneOffset.UTC, () -> Catalogue.EMPTY)), committed -> {});
        }
    }

    /** Runs a command that is to fail, and to leave no file. */
    private Cli.Result failedCommand(TestServer server, String... words) {
        Path file = folder.resolve("output");
        String[] arguments =
                Stream.concat(Stream.of(words), Stream.of(file.toString())).toArray(String[]::new);
        Cli.Result result = Cli.start(Map.of("TALLYBOARD_DATA", server.data().toString()), arguments)
                .finish();
        assertThat(result.status()).isEqualTo(1);
        assertThat(file).doesNotExist();
        return result;
    }

    private static String orders(int first, int day) {
        return IntStream.range(first, first + ORDERS_PER_BODY)
                .mapToObj(id -> "{\"order_id\":" + id + ",\"timestamp\":\"2024-03-0" + day + " 10:00\",\"amount\":1}")
                .collect(Collectors.joining("\n"));
    }
}
