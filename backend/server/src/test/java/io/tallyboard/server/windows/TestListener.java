package io.tallyboard.server.windows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A WebSocket client that follows a window. */
public final class TestListener implements WebSocket.Listener, AutoCloseable {
    private final Queue<JsonNode> rows = new ConcurrentLinkedQueue<>();
    private final StringBuilder message = new StringBuilder();
    private final WebSocket socket;

    public TestListener(TestServer server, String window, String token) {
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Authorization", "Bearer " + token)
                .buildAsync(URI.create(server.url().replace("http", "ws") + "/ws/windows/" + window), this)
                .join();
    }

    public JsonNode nextRow() {
        return await().atMost(Duration.ofMinutes(1)).until(rows::poll, Objects::nonNull);
    }

    @Override
    public CompletionStage<?> onText(WebSocket source, CharSequence part, boolean last) {
        message.append(part);
        if (last) {
            Json.read(message.toString().getBytes(UTF_8), JsonNode.class)
                    .get("results")
                    .forEach(rows::add);
            message.setLength(0);
        }
        source.request(1);
        return null;
    }

    @Override
    public void close() {
        socket.abort();
    }
}
