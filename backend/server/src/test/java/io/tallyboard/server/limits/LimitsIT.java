package io.tallyboard.server.limits;

import static io.tallyboard.server.limits.SmallServer.joined;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.shops.TestShops;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits that are quick to reach, from both sides, on a 512 MB heap. {@link FullHeapIT} has the others. */
class LimitsIT {
    private static final String BY_USER = "{\"type\":\"tumbling\",\"size\":\"1000d\",\"group_by\":\"user_id\"}";

    private static SmallServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new SmallServer(data, "-XX:TieredStopAtLevel=1");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void fiftyCategoriesCanBeWatchedBesideTheWholeShop() throws IOException {
        try (Crowd crowd = new Crowd(server.process)) {
            crowd.addViewers(51, i -> i == 0 ? "" : "?category=c" + i);

            assertThat(Crowd.verdictOf(crowd.open("/ws/dashboard?category=another")))
                    .isEqualTo(Crowd.TRY_AGAIN_LATER);
            crowd.addViewers(1, i -> "?category=c1");
        }
    }

    @Test
    void windowsThatDoNotFitTogetherStopUntilTheRestDo() throws IOException {
        IntStream.range(0, 32)
                .forEach(i -> server.put("/api/windows/w" + i, BY_USER).json());
        server.put("/api/windows/another", BY_USER).assertRefused(400, "limit of 32 windows");

        server.post("/api/orders", SmallServer.orders(0, 120_000, "now")).json();

        List<SmallServer.Answer> reads = IntStream.range(0, 32)
                .mapToObj(i -> server.get("/api/windows/w" + i + "/results"))
                .toList();
        assertThat(reads)
                .filteredOn(read -> read.status() != 200)
                .isNotEmpty()
                .allSatisfy(read -> read.assertRefused(409, "MB of memory"));
        assertThat(reads)
                .filteredOn(read -> read.status() == 200)
                .isNotEmpty()
                .allSatisfy(read -> assertThat(read.json().get("results")).hasSize(10_000));
        assertThat(server.post("/api/windows/preview", BY_USER).json().get("results"))
                .hasSize(10_000);
        try (Crowd listeners = new Crowd(server.process)) {
            List<DataInputStream> sockets = new ArrayList<>();
            for (int i = 0; i < 501; i++) {
                sockets.add(listeners.open("/ws/windows/w0"));
            }
            // Nothing fires, so only the one that is turned away hears anything.
            await().atMost(Duration.ofMinutes(1)).until(() -> Crowd.heardOn(sockets), heard -> !heard.isEmpty());
            assertThat(Crowd.heardOn(sockets)).hasSize(1);
            assertThat(Crowd.verdictOf(Crowd.heardOn(sockets).get(0))).isEqualTo(Crowd.TRY_AGAIN_LATER);
        }
        IntStream.range(0, 32).forEach(i -> server.process.as(TestServer.ADMIN).delete("/api/windows/w" + i));
    }

    @Test
    void anEvaluationIsBoundedInEveryPart() {
        String sliding = "{\"type\":\"sliding\",\"size\":\"10000s\",\"slide\":\"1s\",\"group_by\":\"note\"}";

        evaluate(BY_USER, 100_001, 0).assertRefused(400, "at most 100000");
        evaluate(sliding, 21, 0).assertRefused(400, "more than 200000 times");
        evaluate(sliding, 10, 4_000).assertRefused(400, "MB");
        evaluate("[" + "{},".repeat(5_000_000) + "{}]", 0, 0).assertRefused(413, "64 kB");
        server.post("/api/windows/evaluate", " ".repeat((64 << 20) + 1)).assertRefused(413, "64 MB");
    }

    @Test
    void aCatalogueIsBoundedInNamesAndInMemory() {
        String longNames =
                "product,category\n" + joined(25_000, "\n", i -> "p".repeat(490) + i + "," + "c".repeat(500));

        server.put("/api/catalogue", SmallServer.catalogue(200_001)).assertRefused(400, "at most 200000");
        server.put("/api/catalogue", longNames).assertRefused(400, "larger heap");
        assertThat(server.put("/api/catalogue", SmallServer.catalogue(200_000))
                        .json()
                        .get("products")
                        .asInt())
                .isEqualTo(200_000);
        server.put("/api/catalogue", "[]").json();
    }

    @Test
    void theLargestDeliveryIsCounted() {
        String line = "{\"name\":\"Tea\",\"total\":\"1.00\",\"meta_data\":[" + "{},".repeat(530) + "{}]}";
        String largest = TestShops.wooOrder(1, 1, "completed", "")
                .replace("\"line_items\":[", "\"line_items\":[" + (line + ",").repeat(9_999));
        assertThat(largest.length()).isBetween(15 << 20, 16 << 20);

        assertThat(TestShops.woo(server.process, largest).asString()).contains("counted");
        assertThat(TestShops.woo(server.process, largest + " ".repeat(1 << 20)).asString())
                .contains("413", "16 MB");
        assertThat(TestShops.woo(server.process, "{\"line_items\":[" + "{},".repeat(5_000_000) + "{}]}")
                        .asString())
                .contains("400", "250000 values");
        JsonNode day = TestShops.summary(server.process, 1);
        assertThat(day.get("gmv").asText()).isEqualTo("10099.00");
    }

    @Test
    void aWorkbookWhoseTextsCannotFitIsRefused(@TempDir Path folder) throws IOException {
        Path workbook = Workbooks.write(folder.resolve("orders.xlsx"), 1_000, 100_000);

        server.call("POST", "/api/imports", BodyPublishers.ofFile(workbook)).assertRefused(413, "Save it as CSV");
        server.call("PUT", "/api/catalogue", BodyPublishers.ofFile(workbook)).assertRefused(413, "Save it as CSV");
    }

    @Test
    void aSmallUploadThatUnzipsToTooMuchIsRefused(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream sixteenMegabytes = new ByteArrayOutputStream();
        try (GZIPOutputStream zipped = new GZIPOutputStream(sixteenMegabytes)) {
            zipped.write("1,2024-01-01,10\n".repeat(1 << 20).getBytes(US_ASCII));
        }
        List<byte[]> overFourGigabytes = Collections.nCopies(257, sixteenMegabytes.toByteArray());
        Path hugeCell = Workbooks.write(folder.resolve("orders.xlsx"), 1, 5 << 20);

        server.call("POST", "/api/imports", BodyPublishers.ofByteArrays(overFourGigabytes))
                .assertRefused(413, "unzips to over 4 GB");
        server.call("POST", "/api/imports", BodyPublishers.ofFile(hugeCell)).assertRefused(413, "a cell of over 4 MB");
    }

    @Test
    void theRestOfARefusedUploadIsNotKept(@TempDir Path folder) throws IOException {
        Path tooLarge = folder.resolve("sparse");
        try (RandomAccessFile file = new RandomAccessFile(tooLarge.toFile(), "rw")) {
            file.setLength((1L << 30) + 1);
        }

        server.call("POST", "/api/imports", BodyPublishers.ofFile(tooLarge)).assertRefused(413, "over 1 GB");
        server.get("/api/dashboard").json();
    }

    @Test
    void theLongestLinesOfAFileAreReadAndLongerOnesRefused() {
        String order = "{\"order_id\":1,\"timestamp\":\"2024-01-01 10:00\",\"amount\":1,\"x\":[%s{}]}\n";
        String longest = order.formatted("{},".repeat(((1 << 24) - 100) / 3));
        String row =
                "order_id,timestamp,amount,a,b,c,d,e\n1,2024-01-01 10:00,1" + ("," + "x".repeat(1_000_000)).repeat(4);

        assertThat(dryRun(order.formatted("").repeat(2) + longest)
                        .json()
                        .get("gmv")
                        .asText())
                .isEqualTo("3.00");
        dryRun(order.formatted("").repeat(2) + " ".repeat(100) + longest).assertRefused(400, "16777216 characters");
        assertThat(dryRun(row + ",\n").json().get("gmv").asText()).isEqualTo("1.00");
        dryRun(row + "," + "x".repeat(1_000_000) + "\n").assertRefused(400, "four million");
    }

    private static SmallServer.Answer dryRun(String file) {
        return server.post("/api/imports?dry_run=true", file);
    }

    private static SmallServer.Answer evaluate(String window, int orders, int noteLength) {
        String events = joined(
                orders,
                ",",
                i -> "{\"order_id\":" + i + ",\"timestamp\":0,\"amount\":1,\"note\":\"" + "x".repeat(noteLength) + i
                        + "\"}");
        return server.post("/api/windows/evaluate", "{\"window\":" + window + ",\"orders\":[" + events + "]}");
    }
}
