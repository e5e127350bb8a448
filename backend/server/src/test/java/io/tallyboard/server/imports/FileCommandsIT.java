package io.tallyboard.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server for all, with other days and other ids in each test. */
class FileCommandsIT {
    @TempDir
    static Path folder;

    static TestServer server;

    @BeforeAll
    static void start() {
        server = new TestServer(folder.resolve("data"), "--zone", "Asia/Shanghai")
                .with("TALLYBOARD_RATES_EUR", "2")
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void anImportCountsLiveOrdersOnceAndReportsWhatItWillNotChange() throws IOException {
        server.send(order("a1", "2020-01-01T23:00", "10"), order("a2", "2020-01-01T23:00", "20"));
        Path file = file("""
                Order ID,Date,Total,Currency
                a1,2020-01-01 23:00,10,USD
                a3,2020-01-01 23:30,15,EUR
                a4,2020-02-30 23:00,40,USD
                a2,2020-01-01 23:00,21,USD
                """);

        Cli.Result result = Cli.run("import", file.toString(), "--url", server.url(), "--token", TestServer.INGEST);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out())
                .containsPattern("amount +Total")
                .containsPattern("2020-01-01 +3 +61.00")
                .contains("line 4, order a4: timestamp", "line 5, order a2: order_id is already stored")
                .contains("Stored 1 new event; the server already had 1 event");
        assertThat(summary("2020-01-01").get("gmv").asText()).isEqualTo("60.00");
    }

    @Test
    void anInterruptedImportIsFinishedByRunningItAgain() throws IOException {
        int orders = 150_000;
        Path file = file(IntStream.range(0, orders)
                .mapToObj(order -> "b" + order + ",2020-02-01,1\n")
                .collect(Collectors.joining("", "id,date,amount\n", "")));
        Cli.Running first = Cli.start(
                Map.of(), "import", file.toString(), "--data", server.data().toString());
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(5))
                .until(() -> summary("2020-02-01").get("orders").asInt() > 0);
        first.process().destroyForcibly().onExit().join();

        JsonNode again = run("import", file.toString(), "--json").json();

        assertThat(again.get("duplicates").asInt()).isPositive();
        assertThat(summary("2020-02-01").get("orders").asInt()).isEqualTo(orders);
        assertThat(run("export", "--from", "2020-02-01", "--to", "2020-02-01")
                        .out()
                        .lines())
                .hasSize(orders + 1);
    }

    @Test
    void whatAFileLeavesOpenStopsItBeforeAnythingIsStored() throws IOException {
        Path file = file("id,date,amount\nc1,2020-03-03,1\nc2,03/04/2020,1\n");

        Cli.Result result = run("import", file.toString());

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("--date-order");
        assertThat(summary("2020-03-03").get("orders").asInt()).isZero();
        assertThat(run("import", file.toString(), "--date-order", "soon").status())
                .isEqualTo(2);
    }

    @Test
    void anUploadIsPreviewedAndThenStored() {
        String file = "id;date;Net Sales;Total\nd1;2020-04-01;1,50;2\nd2;2020-04-01;x;2\n";

        Response unsettled = upload(TestServer.ADMIN, "dry_run=true&zone=&where=", file);
        assertThat(unsettled.statusCode()).isEqualTo(400);
        assertThat(unsettled.jsonPath().getList("columns")).containsExactly("id", "date", "Net Sales", "Total");

        Response preview = upload(TestServer.ADMIN, "dry_run=true&map=amount=Net+Sales", file);
        assertThat(preview.jsonPath().getString("gmv")).isEqualTo("1.50");
        assertThat(preview.jsonPath().getList("rejected.line")).containsExactly(3);
        assertThat(upload(TestServer.ADMIN, "dry_run=yes&map=amount=Total", file)
                        .statusCode())
                .isEqualTo(400);
        assertThat(upload(TestServer.INGEST, "map=amount=Total", file).statusCode())
                .isEqualTo(403);
        assertThat(summary("2020-04-01").get("orders").asInt()).isZero();

        assertThat(upload(TestServer.ADMIN, "map=amount=Net+Sales", file)
                        .jsonPath()
                        .getInt("accepted"))
                .isEqualTo(1);
        assertThat(summary("2020-04-01").get("gmv").asText()).isEqualTo("1.50");
    }

    @Test
    void anUploadPastTheLimitIsRefusedBeforeItIsSent() throws IOException {
        URI address = URI.create(server.url());
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write(("POST /api/imports HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TestServer.ADMIN
                                    + "\r\nContent-Length: 2000000000\r\n\r\n")
                            .getBytes(UTF_8));

            assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 413");
        }
    }

    @Test
    void reconcileListsEachDifferenceAndFixLoadsOnlyWhatIsMissing() throws IOException {
        server.send(
                order("same", "2020-05-01T10:00", "1"),
                order("dearer", "2020-05-01T10:00", "2"),
                order("earlier", "2020-04-30T23:59", "3"),
                order("extra", "2020-05-01T10:00", "4"),
                order("another-day", "2020-05-02T10:00", "9"));
        Path file = file("""
                id,date,amount
                same,2020-05-01,1
                dearer,2020-05-01,2.5
                earlier,2020-05-01,3
                missing,2020-05-01,5
                same,2020-05-01,-1
                """);

        Cli.Result before = run("reconcile", file.toString(), "--json");
        Cli.Result fixed = run("reconcile", file.toString(), "--fix");

        assertThat(before.status()).isEqualTo(1);
        assertThat(before.json().get("missing").findValuesAsText("order_id"))
                .containsExactlyInAnyOrder("missing", "same");
        assertThat(before.json().get("extra").findValuesAsText("order_id")).containsExactly("extra");
        assertThat(before.json().get("different").findValuesAsText("order_id")).containsExactly("dearer", "earlier");
        assertThat(fixed.out())
                .contains("Loaded 2 missing events", "does not equal")
                .doesNotContain("Missing:");
        assertThat(summary("2020-05-01").get("net").asText()).isEqualTo("11.00");
    }

    @Test
    void anImportedFileReconcilesThoughItsBuyersAreEmailAddresses() throws IOException {
        Path file = file("id,date,email,amount\nf1,2020-06-01,Ann@example.com,1\nf2,2020-06-03,bob@example.com,2\n");
        run("import", file.toString());

        Cli.Result result = run("reconcile", file.toString());

        assertThat(result.status()).as(result.out()).isZero();
        assertThat(result.out()).contains("From 2020-06-01 to 2020-06-03 the wall equals the file.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "ndjson.gz"})
    void anExportImportedIntoAnEmptyServerGivesTheSameDashboard(String ending) {
        String time = "'timestamp':'2020-07-01T10:00:00.250'";
        server.send(Stream.of(
                        "{'order_id':'g1'," + time + ",'user_id':'u1','category':'=SUM(A1)','amount':100,'version':1}",
                        "{'order_id':'g1'," + time + ",'user_id':'u2','category':'=SUM(A1)','amount':80,'version':2}",
                        "{'order_id':'g2'," + time + ",'items':[{'product':'茶','amount':1.234},{'amount':2}]}",
                        "{'type':'refund','order_id':'g1'," + time + ",'amount':5}",
                        "{'type':'activity','timestamp':'2020-07-01T10:03:00','user_id':'u2','action':'view'}")
                .map(line -> line.replace('\'', '"'))
                .toArray(String[]::new));
        String export = folder.resolve("export." + ending).toString();
        assertThat(run("export", "--from", "2020-07-01", "--to", "2020-07-01", "--output", export)
                        .status())
                .isZero();

        try (TestServer empty = new TestServer(folder.resolve(ending), "--zone", "Asia/Shanghai").start()) {
            assertThat(Cli.run("import", export, "--data", empty.data().toString())
                            .status())
                    .isZero();

            String at = "/api/dashboard?at=2020-07-01T02:05:00Z";
            JsonNode original = server.get(at);
            JsonNode copy = empty.get(at);
            assertThat(copy.at("/today/gmv").asText()).isEqualTo("83.234");
            for (String part : List.of("today", "top_categories", "top_products", "category_shares", "sessions")) {
                assertThat(copy.get(part)).as(part).isEqualTo(original.get(part));
            }
            assertThat(copy.get("minutes").findValues("sales"))
                    .isEqualTo(original.get("minutes").findValues("sales"));
        }
    }

    @Test
    void summariesAreExportedToTheAdminAlone() {
        server.send("{\"order_id\":\"h\",\"timestamp\":\"2020-08-01T10:00\",\"category\":\"=SUM(A1)\",\"amount\":7}");
        String export = "/api/export?from=2020-08-01&to=2020-08-01";

        assertThat(server.as(TestServer.ADMIN)
                        .get(export + "&summary=categories")
                        .asString())
                .isEqualTo("category,sales\r\n'=SUM(A1),7.00\r\n");
        assertThat(run("export", "--summary", "--json").out()).contains("{\"day\":\"2020-08-01\",\"gmv\":\"7.00\"");
        assertThat(server.as(TestServer.ADMIN).get(export + "&format=pdf").statusCode())
                .isEqualTo(400);
        assertThat(server.as(TestServer.VIEW).get(export).statusCode()).isEqualTo(403);
    }

    @Test
    void aReplayHappensNowAndReachesARealServerOnlyByItsUrl() throws IOException {
        Path file = file("id,date,amount\ni1,2020-09-01 10:00,1\ni2,2020-09-01 10:01,2\ni3,2020-09-01 09:00,4\n");
        Map<String, String> pointingAtTheServer =
                Map.of("TALLYBOARD_URL", server.url(), "TALLYBOARD_TOKEN", TestServer.ADMIN);
        String sinceThen = "/api/export?format=ndjson&from=2020-09-01";

        Cli.Result rehearsal = Cli.start(pointingAtTheServer, "replay", file.toString(), "--speed=100000", "--exit")
                .finish();
        assertThat(rehearsal.out())
                .contains("Open the wall: http", "Played 3 events")
                .doesNotContain(server.url() + "/");
        assertThat(server.as(TestServer.ADMIN).get(sinceThen).asString()).isEmpty();

        Instant start = Instant.now();
        Cli.start(pointingAtTheServer, "replay", file.toString(), "--url", server.url(), "--from", "2020-09-01T09:30")
                .finish();

        List<Instant> times = server.as(TestServer.ADMIN)
                .get(sinceThen)
                .asString()
                .lines()
                .map(line -> Instant.parse(Json.read(line.getBytes(UTF_8), JsonNode.class)
                        .get("timestamp")
                        .asText()))
                .toList();
        assertThat(times).hasSize(2);
        // A minute at 60 times the speed. A busy machine can only make it later.
        assertThat(times.get(0)).isAfter(start);
        assertThat(times.get(1)).isAfter(start.plusSeconds(1));
    }

    private static Cli.Result run(String... command) {
        return Cli.run(Stream.concat(
                        Stream.of(command), Stream.of("--data", server.data().toString()))
                .toArray(String[]::new));
    }

    private static Response upload(String token, String query, String file) {
        return server.as(token)
                .urlEncodingEnabled(false)
                .body(file.getBytes(UTF_8))
                .post("/api/imports?" + query);
    }

    private static JsonNode summary(String day) {
        return server.get("/api/summary?from=" + day + "&to=" + day);
    }

    private static Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "orders", ".csv"), text);
    }

    private static String order(String id, String time, String amount) {
        return "{\"order_id\":\"%s\",\"timestamp\":\"%s\",\"amount\":%s}".formatted(id, time, amount);
    }
}
