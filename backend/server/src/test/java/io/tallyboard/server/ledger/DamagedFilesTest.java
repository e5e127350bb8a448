package io.tallyboard.server.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.StartRefused;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each kind of damage to each kind of file, on the real store. */
class DamagedFilesTest {
    private static final int ORDERS = 6_000;
    private static final LocalDate DAY = LocalDate.parse("2024-03-01");

    /** As a crash leaves it: some orders in tables and blobs, some only in the write-ahead log. */
    private static Path crashed;

    private Path data;

    @BeforeAll
    static void fill(@TempDir Path folder) throws IOException {
        RocksStore.loadLibrary(folder);
        Path original = folder.resolve("original");
        try (LocalHost host = start(original)) {
            record(host, 0, ORDERS / 2);
        }
        try (LocalHost host = start(original)) {
            for (int first = ORDERS / 2; first < ORDERS; first += 500) {
                record(host, first, 500);
            }
            crashed = Damage.copy(original, folder.resolve("crashed"));
        }
    }

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        data = Damage.copy(crashed, folder.resolve("data"));
    }

    static Stream<Arguments> ledgerDamage() {
        return everyDamageTo(".log", ".sst", ".blob", "MANIFEST", "CURRENT");
    }

    static Stream<Arguments> derivedDamage() {
        return everyDamageTo(".sst", ".blob", "MANIFEST", "CURRENT");
    }

    @ParameterizedTest
    @MethodSource("ledgerDamage")
    void aDamagedLedgerStopsTheStartAndIsLeftAsItWas(String file, Damage damage) throws IOException {
        Path ledger = data.resolve("ledger");
        damage.applyTo(Damage.largest(ledger, file));
        String[] before = ledger.toFile().list();

        assertRefused("is damaged");
        assertThat(ledger.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void aSoundFileOfAnotherLedgerStopsTheStart(@TempDir Path folder) throws IOException {
        Path other = folder.resolve("other");
        try (LocalHost host = start(other)) {
            record(host, 0, ORDERS / 2);
        }
        start(other).close();
        Path own = Damage.largest(data.resolve("ledger"), ".blob");
        Path foreign = Damage.largest(other.resolve("ledger"), ".blob");
        assertThat(foreign).hasSize(Files.size(own));

        Files.copy(foreign, own, StandardCopyOption.REPLACE_EXISTING);

        assertRefused("is not the file that was written");
    }

    @Test
    void aMissingLedgerStopsTheStart() {
        DataDirectory.delete(data.resolve("ledger"));
        assertRefused("folder is missing");
        DataDirectory.delete(data.resolve("derived"));
        assertRefused("folder is missing");
    }

    @Test
    void aTornWriteThatWasNeverAcknowledgedIsDropped() throws IOException {
        Path log = Damage.largest(data.resolve("ledger"), ".log");
        Files.write(log, Arrays.copyOf(Files.readAllBytes(log), 3_000), StandardOpenOption.APPEND);
        assertWhole();
    }

    @Test
    void deletingTheCountOfWritesAcceptsALostEnd() throws IOException {
        Damage.DELETED.applyTo(Damage.largest(data.resolve("ledger"), ".log"));
        Damage.BIT_FLIPPED.applyTo(data.resolve(Acknowledged.NAME));
        assertRefused("delete that file");

        Files.delete(data.resolve(Acknowledged.NAME));
        try (LocalHost host = start(data)) {
            assertThat(orders(host)).isEqualTo(ORDERS / 2);
        }
    }

    @Test
    void aLedgerThatWasPutBackToAnOlderCopyGoesOnStarting(@TempDir Path folder) throws IOException {
        Path older = Damage.copy(data.resolve("ledger"), folder.resolve("older"));
        start(data).close();
        DataDirectory.delete(data.resolve("ledger"));
        Damage.copy(older, data.resolve("ledger"));

        assertWhole();
        assertWhole();
    }

    @Test
    void theCheckThatFollowsAStartFindsDamageInOlderEvents() throws IOException {
        Damage.BIT_FLIPPED.applyTo(Damage.largest(data.resolve("ledger"), ".blob"));
        try (RocksStore ledger = new RocksStore(data.resolve("ledger"), RocksStore.Durability.READ_ONLY)) {
            assertThatThrownBy(() -> LedgerCheck.gently(ledger, ORDERS / 2))
                    .isInstanceOfSatisfying(
                            StoreException.class, e -> assertThat(e.isDamage()).isTrue());
        }
    }

    @ParameterizedTest
    @MethodSource("derivedDamage")
    void damagedDerivedStateIsRebuilt(String file, Damage damage) throws IOException {
        damage.applyTo(Damage.largest(data.resolve("derived/state"), file));
        assertWhole();
    }

    @Test
    void missingDerivedStateIsRebuilt() {
        DataDirectory.delete(data.resolve("derived"));
        assertWhole();
    }

    @Test
    void derivedStateThatIsFoundDamagedWhileRunningIsRebuilt() throws IOException {
        start(data).close();
        try (LocalHost host = start(data);
                Stream<Path> files = Files.list(data.resolve("derived/state"))) {
            for (Path blob :
                    files.filter(file -> file.toString().endsWith(".blob")).toList()) {
                Files.write(blob, new byte[(int) Files.size(blob)]);
            }
            // The day is saved and closed, so this order is the first to need it.
            assertThatThrownBy(() -> record(host, ORDERS, 1)).hasCauseInstanceOf(StoreException.class);

            await().atMost(Duration.ofMinutes(1)).until(() -> host.status().equals(NodeStatus.OK));
            record(host, ORDERS, 1);
            assertThat(orders(host)).isEqualTo(ORDERS + 1);
        }
    }

    private void assertRefused(String reason) {
        assertThatThrownBy(() -> start(data).close())
                .isInstanceOf(StartRefused.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("\n");
    }

    private void assertWhole() {
        try (LocalHost host = start(data)) {
            await().atMost(Duration.ofMinutes(1))
                    .pollDelay(Duration.ZERO)
                    .ignoreExceptions()
                    .until(() -> record(host, 0, ORDERS).duplicates() == ORDERS);
            assertThat(orders(host)).isEqualTo(ORDERS);
        }
    }

    private static Stream<Arguments> everyDamageTo(String... files) {
        return Stream.of(files).flatMap(file -> Stream.of(Damage.values()).map(damage -> Arguments.of(file, damage)));
    }

    private static LocalHost start(Path data) {
        LocalHost host = new LocalHost(new DataDirectory(data), ZoneOffset.UTC, Clock.systemUTC());
        host.start(List.of(DayBooks.factory(ZoneOffset.UTC, () -> Catalogue.EMPTY)), committed -> {});
        return host;
    }

    private static Receipt record(LocalHost host, int first, int count) {
        StringBuilder lines = new StringBuilder();
        for (int order = first; order < first + count; order++) {
            lines.append("{\"order_id\":%d,\"timestamp\":\"%sT10:00:00Z\",\"user_id\":%d,\"amount\":1}\n"
                    .formatted(order, DAY, order));
        }
        byte[] body = lines.toString().getBytes(UTF_8);
        EventRules rules = new EventRules(ZoneOffset.UTC, "USD", Map.of());
        BodyReader reader = new BodyReader(body, body.length, rules, Source.LIVE, System.currentTimeMillis());
        return host.recorder().record(reader.readNdjson()).toCompletableFuture().join();
    }

    private static long orders(LocalHost host) {
        return Summary.merge(host.ask(new SummaryQuestion(DAY, DAY))).orders();
    }
}
