package io.tallyboard.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java's own client offers HTTP/2 unasked. */
class Http2IT {
    private final HttpClient http = HttpClient.newHttpClient();

    @Test
    void aClientThatOffersItGetsTheUsualAnswers(@TempDir Path data) throws IOException, InterruptedException {
        try (TestServer server = new TestServer(data).start()) {
            assertThat(statusOf(server, "GET", "/api/session", "")).isEqualTo(200);
            assertThat(statusOf(server, "GET", "/api/dashboard", "")).isEqualTo(200);
            assertThat(statusOf(server, "GET", "/api/days/nonsense", "")).isEqualTo(400);
            assertThat(statusOf(server, "GET", "/api/nothing", "")).isEqualTo(404);
            assertThat(statusOf(server, "PUT", "/api/windows/w", "{}")).isEqualTo(400);
            assertThat(statusOf(server, "PUT", "/api/catalogue", "x")).isEqualTo(400);
            assertThat(statusOf(server, "POST", "/api/orders", "x")).isEqualTo(400);
            server.stop();
            assertThat(server.output()).doesNotContain("ERROR");
        }
    }

    private int statusOf(TestServer server, String method, String path, String body)
            throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + path))
                .header("Authorization", "Bearer " + TestServer.ADMIN)
                .method(method, BodyPublishers.ofString(body))
                .build();
        return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }
}
