package io.tallyboard.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.shard.Question;
import io.tallyboard.server.web.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.streams.state.HostInfo;

/** Puts questions to other nodes, as JSON, with the admin token. {@link ClusterResource} is the other end. */
final class Peers {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(2);
    private static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(10);

    private final URI self;
    private final String adminToken;
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();

    Peers(URI self, String adminToken) {
        this.self = self;
        this.adminToken = adminToken;
    }

    boolean isSelf(HostInfo node) {
        return node.equals(HostInfo.buildFromEndpoint(self.getAuthority()));
    }

    /** Does not wait, so that the nodes work at the same time. */
    <A> Call<A> ask(HostInfo node, List<Integer> shards, Question<A> question, long settingsPosition) {
        String query = "question=" + URLEncoder.encode(question.getClass().getName(), UTF_8)
                + "&settings=" + settingsPosition
                + shards.stream().map(shard -> "&shard=" + shard).collect(joining());
        // Kafka Streams takes the brackets off an IPv6 address.
        String host = node.host().contains(":") ? "[" + node.host() + "]" : node.host();
        URI address = URI.create(self.getScheme() + "://" + host + ":" + node.port() + "/api/cluster/answers?" + query);
        HttpRequest request = HttpRequest.newBuilder(address)
                .timeout(ANSWER_TIMEOUT)
                .header("Authorization", "Bearer " + adminToken)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.write(question)))
                .build();
        return new Call<>(
                shards, question.answerType(), http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()));
    }

    /** A question that is on its way. */
    record Call<A>(List<Integer> shards, Class<A> answerType, CompletableFuture<HttpResponse<byte[]>> pending) {
        /** The answers by shard. */
        Map<Integer, A> await() {
            HttpResponse<byte[]> response = response();
            if (response.statusCode() != 200) {
                throw problemOf(response);
            }
            List<A> answers = answersIn(response.body());
            Map<Integer, A> byShard = new HashMap<>();
            for (int i = 0; i < shards.size(); i++) {
                byShard.put(shards.get(i), answers.get(i));
            }
            return byShard;
        }

        /** The request's own timeout ends with the headers, and a node may freeze after them. */
        private HttpResponse<byte[]> response() {
            try {
                return pending.get(ANSWER_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException e) {
                pending.cancel(true);
                throw silent();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw silent();
            }
        }

        private List<A> answersIn(byte[] json) {
            try {
                return Json.MAPPER.readerForListOf(answerType).readValue(json);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** What the question itself threw is passed on. A refused token is no fault of whoever asked this node. */
        private Problem problemOf(HttpResponse<byte[]> response) {
            String type = response.headers().firstValue("Content-Type").orElse("");
            if (!type.startsWith("application/problem+json") || response.statusCode() == 401) {
                return silent();
            }
            JsonNode members = Json.read(response.body(), JsonNode.class);
            Problem problem =
                    new Problem(response.statusCode(), members.path("detail").asText());
            return members.has("field")
                    ? problem.with("field", members.path("field").asText())
                    : problem;
        }

        private Problem silent() {
            return Problem.unavailable("The node with shard " + shards.get(0) + " does not answer.");
        }
    }
}
