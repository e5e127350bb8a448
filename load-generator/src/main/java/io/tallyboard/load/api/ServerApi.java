package io.tallyboard.load.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Blocking calls to a server's public API, which wait their turn when it is busy. */
public final class ServerApi {
    public static final String NDJSON = "application/x-ndjson";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int ATTEMPTS = 30;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final String base;
    private final String token;

    public ServerApi(URI url, String token) {
        this.base = url.toString().replaceFirst("/+$", "");
        this.token = token;
    }

    /** The address of a path such as {@code /api/orders}, below the server's own path if it has one. */
    public URI address(String path) {
        return URI.create(base + path);
    }

    public String authorization() {
        return "Bearer " + token;
    }

    /** Whether an answer means "not now": the same request is welcome after {@link #retryAfter}. */
    public static boolean isBusy(int status) {
        return status == 429 || status == 503;
    }

    /** The wait that a {@code Retry-After} header asks for, or a second if it names no number of seconds. */
    public static Duration retryAfter(@Nullable String header) {
        return Duration.ofSeconds(header != null && header.matches("\\d{1,6}") ? Long.parseLong(header) : 1);
    }

    public JsonNode get(String path) throws IOException, InterruptedException {
        return call(request(path).GET());
    }

    public void put(String path, Object body) throws IOException, InterruptedException {
        call(request(path)
                .header("Content-Type", "application/json")
                .PUT(BodyPublishers.ofByteArray(JSON.writeValueAsBytes(body))));
    }

    public void post(String path, byte[] ndjson) throws IOException, InterruptedException {
        call(request(path).header("Content-Type", NDJSON).POST(BodyPublishers.ofByteArray(ndjson)));
    }

    /** Like {@link #post}, but gives the answer, also when it is a 422 that lists refused events. */
    public JsonNode submit(String path, String type, byte[] events) throws IOException, InterruptedException {
        return call(request(path).header("Content-Type", type).POST(BodyPublishers.ofByteArray(events)), 422);
    }

    /** The body of a GET as it arrives. */
    public InputStream open(String path) throws IOException, InterruptedException {
        return open(request(path).build());
    }

    /** The body of the answer to an empty POST, which is never repeated. The server may think for minutes first. */
    public InputStream postOnce(String path) throws IOException, InterruptedException {
        return open(request(path)
                .timeout(Duration.ofMinutes(5))
                .POST(BodyPublishers.noBody())
                .build());
    }

    private InputStream open(HttpRequest request) throws IOException, InterruptedException {
        HttpResponse<InputStream> response = send(request, BodyHandlers.ofInputStream());
        if (response.statusCode() == 200) {
            return response.body();
        }
        try (InputStream body = response.body()) {
            throw refusal(
                    response.uri(), response.statusCode(), new String(body.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address(path))
                .header("Authorization", authorization())
                .timeout(Duration.ofMinutes(1));
    }

    private JsonNode call(HttpRequest.Builder builder) throws IOException, InterruptedException {
        return call(builder, 200);
    }

    private JsonNode call(HttpRequest.Builder builder, int alsoGood) throws IOException, InterruptedException {
        HttpRequest request = builder.build();
        HttpResponse<String> response = send(request, BodyHandlers.ofString());
        for (int attempt = 1; attempt < ATTEMPTS && isBusy(response.statusCode()); attempt++) {
            String header = response.headers().firstValue("Retry-After").orElse(null);
            Thread.sleep(retryAfter(header).toMillis());
            response = send(request, BodyHandlers.ofString());
        }
        if (response.statusCode() / 100 != 2 && response.statusCode() != alsoGood) {
            throw refusal(request.uri(), response.statusCode(), response.body());
        }
        return JSON.readTree(response.body());
    }

    private <T> HttpResponse<T> send(HttpRequest request, HttpResponse.BodyHandler<T> body)
            throws IOException, InterruptedException {
        try {
            return http.send(request, body);
        } catch (IOException e) {
            // Java's failure to connect has no message.
            throw new IOException("no answer from " + base + " ("
                    + Objects.requireNonNullElse(e.getMessage(), "cannot connect") + ")");
        }
    }

    public static IOException refusal(URI address, int status, String body) {
        String cause = status == 401 || status == 403 ? "this needs the server's admin token" : detailOf(body);
        return new IOException(address + " answered " + status + ": " + cause);
    }

    private static String detailOf(String body) {
        String beginning = body.substring(0, Math.min(body.length(), 300)).replaceAll("\\s+", " ");
        try {
            return JSON.readTree(body).path("detail").asText(beginning);
        } catch (JsonProcessingException fromAProxy) {
            return beginning;
        }
    }
}
