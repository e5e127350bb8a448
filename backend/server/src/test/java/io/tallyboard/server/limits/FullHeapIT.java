package io.tallyboard.server.limits;

import static io.tallyboard.server.limits.SmallServer.joined;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.limits.SmallServer.Answer;
import io.tallyboard.server.shops.TestShops;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The limits that take long to reach, and all of them at once, on a 512 MB heap. */
@EnabledIfSystemProperty(named = "slow", matches = "true")
class FullHeapIT {
    private static final String BY_USER = "{\"type\":\"tumbling\",\"size\":\"1000d\",\"group_by\":\"user_id\"}";
    private static final String FULL_DAY = "2024-03-01";
    private static final int LARGEST_BODY_ORDERS = 660_000;

    private final AtomicInteger ids = new AtomicInteger();
    private final AtomicLong accepted = new AtomicLong();

    @TempDir
    Path folder;

    private SmallServer server;

    @BeforeEach
    void start() {
        server = new SmallServer(folder.resolve("data"), "");
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void everyShareFullAtOnce() throws IOException {
        fillADay(FULL_DAY);
        fillTheWindows();
        String evaluation = largestEvaluation();
        String delivery = TestShops.wooOrder(1, 1, "pending", "") + " ".repeat(15 << 20);
        List<Supplier<Answer>> work = List.of(
                () -> send(LARGEST_BODY_ORDERS, "2024-03-02"),
                () -> send(LARGEST_BODY_ORDERS, "2024-03-02"),
                () -> send(1_000, FULL_DAY),
                () -> send(orders(10, FULL_DAY) + "\n" + orders(10, "2024-03-02")),
                () -> server.post("/api/windows/evaluate", evaluation),
                () -> server.post("/api/windows/preview", BY_USER),
                () -> server.get("/api/windows/users/results"),
                () -> server.get("/api/dashboard?at=" + FULL_DAY + "T10:00:00Z"),
                () -> new Answer(TestShops.woo(server.process, delivery).statusCode(), ""));

        assertThat(together(work, 2)).extracting(Answer::status).isSubsetOf(200, 422, 429);
        send(LARGEST_BODY_ORDERS, "2024-03-02").json();

        server.put("/api/catalogue", SmallServer.catalogue(200_000)).json();
        try (Crowd crowd = new Crowd(server.process)) {
            crowd.addViewers(10_000, i -> "");
            assertThat(Crowd.verdictOf(crowd.open("/ws/dashboard"))).isEqualTo(Crowd.TRY_AGAIN_LATER);

            assertThat(together(work, 1)).extracting(Answer::status).isSubsetOf(200, 422, 429, 503);
            send(LARGEST_BODY_ORDERS, "2024-03-02").assertRefused(429, "smaller parts");
            send(200_000, "2024-03-02").json();
            assertThat(server.get("/api/windows/users/results").json().get("results"))
                    .hasSize(10_000);
        }

        assertThat(server.get("/api/summary?from=2024-01-01&to=2099-01-01")
                        .json()
                        .get("orders")
                        .asLong())
                .isEqualTo(accepted.get());
    }

    @Test
    void aFullDayIsExportedAndBackedUp() throws IOException {
        fillADay(FULL_DAY);

        Cli.Result backup = Cli.run(
                "backup",
                folder.resolve("shop.zip").toString(),
                "--data",
                server.process.data().toString());

        assertThat(backup.status()).as(backup.err()).isZero();
        assertThat(exportedLines()).isEqualTo(accepted.get());
    }

    @Test
    void ordersOfTwentyKilobytesAreExported() throws IOException {
        String attributes = joined(5, ",", i -> "\"a" + i + "\":\"" + "x".repeat(4_000) + "\"");
        for (int body = 0; body < 5; body++) {
            send(orders(3_000, FULL_DAY).replace("}", "," + attributes + "}")).json();
        }

        assertThat(exportedLines()).isEqualTo(15_000);
    }

    @Test
    void theLargestEvaluationIsAnswered() {
        JsonNode answer =
                server.post("/api/windows/evaluate", largestEvaluation()).json();

        assertThat(answer.get("firings")).hasSize(200_000);
    }

    @Test
    void anUploadOfAGigabyteLoadsBesideAFullDay() throws IOException {
        fillADay(FULL_DAY);
        Path file = folder.resolve("orders.csv");
        int rows = writeOrders(Files.newOutputStream(file), 1 << 30);

        assertThat(upload("POST", "/api/imports", file).json().get("orders").asInt())
                .isEqualTo(rows);
    }

    @Test
    void aZippedUploadMayUnzipToMore() throws IOException {
        Path file = folder.resolve("orders.csv.gz");
        int rows = writeOrders(new GZIPOutputStream(Files.newOutputStream(file), 1 << 16), 1_200L << 20);

        assertThat(upload("POST", "/api/imports?dry_run=true", file)
                        .json()
                        .get("orders")
                        .asInt())
                .isEqualTo(rows);
    }

    @Test
    void aFullSheetLoadsBesideAFullDay() throws IOException {
        fillADay(FULL_DAY);
        Path workbook = Workbooks.write(folder.resolve("orders.xlsx"), 1_048_575, 20);

        assertThat(upload("POST", "/api/imports", workbook).json().get("orders").asInt())
                .isEqualTo(1_048_575);
    }

    @Test
    void theLargestCatalogueFileLoads() throws IOException {
        Path file = folder.resolve("products.csv");
        int rows = write(
                Files.newOutputStream(file),
                256 << 20,
                "product,category,description",
                i -> "p" + i + ",c," + "d".repeat(1_400));

        assertThat(upload("PUT", "/api/catalogue", file).json().get("products").asInt())
                .isEqualTo(rows);
        Files.write(file, new byte[2_000], StandardOpenOption.APPEND);
        upload("PUT", "/api/catalogue", file).assertRefused(413, "over 256 MB");
    }

    @Test
    void failedDeliveriesAreKeptUpToTheirLimit() {
        IntFunction<String> noRate =
                id -> TestShops.wooOrder(id, 1, "completed", "").replace("USD", "EUR");
        IntStream.range(0, 10_000).parallel().forEach(id -> TestShops.woo(server.process, noRate.apply(id)));

        assertThat(TestShops.woo(server.process, noRate.apply(10_000)).asString())
                .contains("503", "no room");
        assertThat(server.get("/api/deliveries").json().get("failed").asInt()).isEqualTo(10_000);
    }

    private long exportedLines() throws IOException {
        Path export = folder.resolve("events.ndjson");
        Cli.Result result = Cli.run(
                "export",
                "--output",
                export.toString(),
                "--data",
                server.process.data().toString());
        assertThat(result.status()).as(result.err()).isZero();
        try (Stream<String> lines = Files.lines(export)) {
            return lines.count();
        }
    }

    /** With names, users, and then events until it takes no more. */
    private void fillADay(String day) {
        for (int body = 0; body < 20; body++) {
            if (send(LARGEST_BODY_ORDERS, day).body().contains("all the events")) {
                return;
            }
        }
        throw new AssertionError("the day never filled");
    }

    /** One window that is as large as may be, and one that has stopped. */
    private void fillTheWindows() {
        server.put("/api/windows/users", BY_USER.replace("}", ",\"filter\":{\"amount\":{\"gt\":1}}}"))
                .json();
        server.put("/api/windows/too-large", BY_USER).json();
        server.get("/api/windows/too-large/results").assertRefused(409, "MB of memory");
        String orders =
                SmallServer.orders(ids.getAndAdd(190_000), 190_000, "now").replace("\"amount\":1", "\"amount\":2");
        send(orders).json();
        server.get("/api/windows/users/results").json();
    }

    /** Of as many users and products as a day may have. */
    private String orders(int count, String day) {
        int first = ids.getAndAdd(count);
        return joined(
                count,
                "\n",
                i -> "{\"order_id\":" + (first + i) + ",\"timestamp\":\"" + day + " 10:00\",\"user_id\":" + i
                        + ",\"product\":\"p" + i % 130_000 + "\",\"amount\":1}");
    }

    private Answer send(int count, String day) {
        return send(orders(count, day));
    }

    private Answer send(String orders) {
        Answer answer = server.post("/api/orders", orders);
        if (answer.status() != 429) {
            accepted.addAndGet(answer.json().get("accepted").asInt());
        }
        return answer;
    }

    private static String largestEvaluation() {
        String orders = joined(
                100_000,
                ",",
                i -> "{\"order_id\":" + i + ",\"timestamp\":" + i * 1000 + ",\"user_id\":" + i
                        + ",\"amount\":1,\"note\":\"" + "x".repeat(580) + "\"}");
        return "{\"window\":{\"type\":\"sliding\",\"size\":\"2s\",\"slide\":\"1s\",\"group_by\":\"user_id\"},\"orders\":["
                + orders + "]}";
    }

    /** Each kind of work on a thread of its own, so many times over. */
    private static List<Answer> together(List<Supplier<Answer>> work, int times) {
        List<CompletableFuture<List<Answer>>> running = work.stream()
                .map(kind -> CompletableFuture.supplyAsync(
                        () -> Stream.generate(kind).limit(times).toList(), task -> new Thread(task).start()))
                .toList();
        return running.stream().flatMap(answers -> answers.join().stream()).toList();
    }

    private Answer upload(String method, String path, Path file) throws IOException {
        return server.call(method, path, BodyPublishers.ofFile(file));
    }

    private static int writeOrders(OutputStream file, long maxBytes) throws IOException {
        String note = ",1,an ordinary note on an order " + "that nobody reads ".repeat(3);
        return write(
                file,
                maxBytes,
                "order_id,timestamp,user_id,product,amount,note",
                i -> i + ",2024-04-" + (10 + i % 20) + " 10:00,u" + i % 300_007 + ",p" + i % 5_003 + note);
    }

    /** Returns how many rows fitted. */
    private static int write(OutputStream file, long maxBytes, String header, IntFunction<String> row)
            throws IOException {
        try (OutputStream out = new BufferedOutputStream(file, 1 << 16)) {
            long bytes = 0;
            for (int rows = -1; ; rows++) {
                byte[] line = ((rows < 0 ? header : row.apply(rows)) + "\n").getBytes(UTF_8);
                bytes += line.length;
                if (bytes > maxBytes) {
                    return rows;
                }
                out.write(line);
            }
        }
    }
}
