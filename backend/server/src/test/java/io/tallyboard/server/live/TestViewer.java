package io.tallyboard.server.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.zjsonpatch.JsonPatch;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A WebSocket client that follows the dashboard as a page does. */
public final class TestViewer implements AutoCloseable {
    private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private final List<String> types = new ArrayList<>();
    private final WebSocket socket;
    private JsonNode dashboard;

    public TestViewer(TestServer server, String path, String token) {
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .header("Authorization", "Bearer " + token)
                .buildAsync(URI.create(server.url().replace("http", "ws") + path), new Collector())
                .join();
    }

    /** Applies messages until the dashboard is as wanted. */
    public JsonNode awaitDashboard(Predicate<JsonNode> wanted) {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        do {
            JsonNode message = next(deadline);
            types.add(message.get("type").asText());
            assertThat(message.get("seq").asInt()).isEqualTo(types.size());
            dashboard =
                    message.has("patch") ? JsonPatch.apply(message.get("patch"), dashboard) : message.get("dashboard");
        } while (!wanted.test(dashboard));
        return dashboard;
    }

    /** Of the messages applied so far. */
    public List<String> types() {
        return types;
    }

    @Override
    public void close() {
        socket.abort();
    }

    private JsonNode next(long deadline) {
        try {
            String message = messages.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            assertThat(message).as("a message after %s", dashboard).isNotNull();
            return Json.read(message.getBytes(UTF_8), JsonNode.class);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private final class Collector implements WebSocket.Listener {
        private final StringBuilder message = new StringBuilder();

        @Override
        public CompletionStage<?> onText(WebSocket source, CharSequence part, boolean last) {
            message.append(part);
            if (last) {
                messages.add(message.toString());
                message.setLength(0);
            }
            source.request(1);
            return null;
        }
    }
}
