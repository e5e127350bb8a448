package io.tallyboard.server.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.shops.TestShops;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A server with a heap of 512 MB. If it ran out, it would exit, and every later call would fail. */
final class SmallServer implements AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    record Answer(int status, String body) {
        JsonNode json() {
            assertThat(status).as("%.500s", body).isIn(200, 422);
            return Json.read(body.getBytes(UTF_8), JsonNode.class);
        }

        void assertRefused(int expected, String cause) {
            assertThat(status).as("%.500s", body).isEqualTo(expected);
            assertThat(body).contains(cause);
        }
    }

    final TestServer process;

    SmallServer(Path data, String javaOptions) {
        process = TestShops.withSecrets(new TestServer(data))
                .with("JAVA_OPTS", "-Xmx512m " + javaOptions)
                .start();
    }

    static String joined(int count, String between, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(between));
    }

    /** Each is of a user of its own. */
    static String orders(int first, int count, String time) {
        return joined(
                count,
                "\n",
                i -> "{\"order_id\":" + (first + i) + ",\"timestamp\":\"" + time + "\",\"user_id\":" + (first + i)
                        + ",\"amount\":1}");
    }

    /** Of products whose names take about 45 bytes, with their category's. */
    static String catalogue(int products) {
        return "product,category\n"
                + joined(products, "\n", i -> "A product with a name " + i + ",Category number " + i % 500);
    }

    Answer get(String path) {
        return call("GET", path, BodyPublishers.noBody());
    }

    Answer post(String path, String body) {
        return call("POST", path, BodyPublishers.ofString(body));
    }

    Answer put(String path, String body) {
        return call("PUT", path, BodyPublishers.ofString(body));
    }

    Answer call(String method, String path, BodyPublisher body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(process.url() + path))
                .header("Authorization", "Bearer " + TestServer.ADMIN)
                .method(method, body)
                .build();
        try {
            HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.body());
        } catch (IOException e) {
            throw new UncheckedIOException(path + " got no answer:\n" + process.output(), e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        try (process) {
            assertThat(process.process().isAlive()).as(process.output()).isTrue();
        }
    }
}
