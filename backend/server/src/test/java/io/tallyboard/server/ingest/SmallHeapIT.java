package io.tallyboard.server.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.data.DataDirectory;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits, on a 512 MB heap. A server that ran out of it would exit, and fail all that follows. */
class SmallHeapIT {
    private static final int MAX_BODY = 64 << 20;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data)
                .with("JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1")
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aBodyPastTheLimitIsRefusedHoweverItComes() throws IOException {
        byte[] over = new byte[MAX_BODY + 1];
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(bomb)) {
            zip.write(over);
        }
        // Gzip members add up: this one unzips to 4 GB.
        byte[] member = bomb.toByteArray();
        for (int i = 0; i < 63; i++) {
            bomb.write(member);
        }
        for (HttpRequest.Builder request : List.of(
                post(BodyPublishers.ofByteArray(over)),
                post(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(over))),
                post(BodyPublishers.ofByteArray(bomb.toByteArray())).header("Content-Encoding", "gzip"))) {
            HttpResponse<byte[]> answer = send(request).join();
            assertThat(answer.statusCode()).isEqualTo(413);
            assertThat(json(answer).get("detail").asText()).contains("64 MB");
        }
    }

    @Test
    void anEventPastALimitIsRefusedByItself() {
        String start = "{\"order_id\":\"limits\",\"timestamp\":\"2024-01-01T10:00:00Z\",";
        byte[] attributes = lines(101, i -> "\"a" + i + "\":1,");
        List<String> events = List.of(
                start + "\"amount\":1,\"product\":\"" + "x".repeat(501) + "\"}",
                start + "\"amount\":1,\"note\":\"" + "x".repeat(5_000_000) + "\"}",
                start + "\"amount\":1,\"deep\":" + "[".repeat(100_000) + "}",
                start + "\"amount\":1" + "0".repeat(100_000) + "}",
                start + "\"items\":[" + "{\"amount\":1},".repeat(1_000_000) + "{\"amount\":1}]}",
                start + new String(attributes, UTF_8).replace("\n", "") + "\"amount\":1}",
                start + "\"amount\":1}");

        JsonNode answer = sendAlone(String.join("\n", events).getBytes(UTF_8));

        assertThat(answer.get("accepted").asInt()).isEqualTo(1);
        assertThat(answer.get("rejected").findValuesAsText("line")).containsExactly("1", "2", "3", "4", "5", "6");
    }

    @Test
    void overloadGets429AndLosesNothing() {
        byte[] body = lines(100_000, i -> order("2024-02-01", i, i % 1_000, i % 100));
        List<CompletableFuture<HttpResponse<byte[]>>> sent = Stream.generate(
                        () -> send(post(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)))))
                .limit(60)
                .toList();
        List<HttpResponse<byte[]>> answers =
                sent.stream().map(CompletableFuture::join).toList();

        assertThat(answers).extracting(HttpResponse::statusCode).containsOnly(200, 429);
        assertThat(answers)
                .filteredOn(answer -> answer.statusCode() == 429)
                .allMatch(answer -> answer.headers().firstValue("Retry-After").isPresent());
        assertThat(ordersOn("2024-02-01")).isEqualTo(100_000);
        await().atMost(Duration.ofMinutes(1)).until(SmallHeapIT::holdsNoBody);
    }

    @Test
    void aStalledUploadKeepsNobodyOutAndIsDropped() throws IOException {
        URI url = URI.create(server.url());
        try (Socket stalled = new Socket(url.getHost(), url.getPort())) {
            String head = "POST /api/orders HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer " + TestServer.INGEST
                    + "\r\nContent-Length: " + MAX_BODY + "\r\n\r\n{";
            stalled.getOutputStream().write(head.getBytes(UTF_8));
            stalled.setSoTimeout(120_000);

            JsonNode other = sendAlone(lines(150_000, i -> order("2024-02-02", i, 1, 1)));

            assertThat(other.get("accepted").asInt()).isEqualTo(150_000);
            assertThat(new String(stalled.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 408");
            assertThat(holdsNoBody()).isTrue();
        }
    }

    @Test
    void daysFullOfNamesAndUsersRefuseNewOnesAndCanStillBeRebuilt() {
        List<String> days = List.of("2024-03-01", "2024-03-02", "2024-03-03");
        long accepted = 0;
        for (String day : days) {
            byte[] largest = lines(640_000, i -> order(day, i, i, Math.min(i, 100_000)));
            assertThat(largest.length).isBetween(MAX_BODY / 10 * 9, MAX_BODY);
            assertThat(sendAlone(largest).get("accepted").asInt()).isEqualTo(640_000);
            JsonNode users = sendAlone(lines(100_000, i -> order(day, 700_000 + i, 700_000 + i, 1)));
            JsonNode names = sendAlone(lines(60_000, i -> order(day, 1_000_000 + i, 1, 1_000_000 + i)));
            JsonNode known = sendAlone(lines(1_000, i -> order(day, 2_000_000 + i, i, i)));

            assertThat(users.at("/rejected/0/message").asText()).contains("all the users", "larger heap");
            assertThat(names.at("/rejected/0/message").asText()).contains("all the names", "larger heap");
            assertThat(known.get("accepted").asInt()).isEqualTo(1_000);
            accepted += 640_000
                    + users.get("accepted").asInt()
                    + names.get("accepted").asInt()
                    + 1_000;
            server.get("/api/dashboard?at=" + day + "T10:00:00Z");
        }
        server.kill();
        DataDirectory.delete(server.data().resolve("derived"));
        server.start();
        assertThat(days.stream().mapToLong(SmallHeapIT::ordersOn).sum()).isEqualTo(accepted);
    }

    private static String order(String day, int number, int user, int product) {
        return "{\"order_id\":\"" + day.substring(6) + number + "\",\"timestamp\":\"" + day + " 10:00\",\"user_id\":"
                + user + ",\"product\":\"p" + product + "\",\"amount\":1}";
    }

    private static byte[] lines(int count, IntFunction<String> line) {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < count; i++) {
            lines.append(line.apply(i)).append('\n');
        }
        return lines.toString().getBytes(UTF_8);
    }

    private static long ordersOn(String day) {
        return server.get("/api/summary?from=" + day + "&to=" + day)
                .get("orders")
                .asLong();
    }

    private static boolean holdsNoBody() {
        return server.as(TestServer.ADMIN).get("/q/metrics").asString().contains("in_flight_bytes 0.0");
    }

    private static JsonNode sendAlone(byte[] body) {
        HttpResponse<byte[]> answer =
                send(post(BodyPublishers.ofByteArray(body))).join();
        assertThat(answer.statusCode()).as(server.output()).isIn(200, 422);
        return json(answer);
    }

    private static JsonNode json(HttpResponse<byte[]> answer) {
        return Json.read(answer.body(), JsonNode.class);
    }

    private static HttpRequest.Builder post(BodyPublisher body) {
        return HttpRequest.newBuilder(URI.create(server.url() + "/api/orders"))
                .header("Authorization", "Bearer " + TestServer.INGEST)
                .header("Content-Type", "application/x-ndjson")
                .POST(body);
    }

    private static CompletableFuture<HttpResponse<byte[]>> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }
}
