package io.tallyboard.load.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Blocking calls to a server's public API, which wait their turn when it is busy. */
public final class ServerApi {
    public static final String NDJSON = "application/x-ndjson";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int ATTEMPTS = 30;
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration CALL_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration DOWNLOAD_TIMEOUT = Duration.ofMinutes(5);
    private static final Logger CONNECTION_LOG = Logger.getLogger("sun.net.www.protocol.http.HttpURLConnection");

    static {
        // Where Quarkus has not started, its log takes every level, and at the finer ones headers are written out.
        CONNECTION_LOG.setLevel(Level.INFO);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Request(
            String method, String path, @Nullable String type, byte @Nullable [] body) {}

    private record Answer(int status, @Nullable String retryAfter, InputStream body) {
        String text() throws IOException {
            try (body) {
                return new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
        }
    }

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
        return call(new Request("GET", path, null, null), 200);
    }

    public void put(String path, Object body) throws IOException, InterruptedException {
        call(new Request("PUT", path, "application/json", JSON.writeValueAsBytes(body)), 200);
    }

    public void post(String path, byte[] ndjson) throws IOException, InterruptedException {
        call(new Request("POST", path, NDJSON, ndjson), 200);
    }

    /** Like {@link #post}, but gives the answer, also when it is a 422 that lists refused events. */
    public JsonNode submit(String path, String type, byte[] events) throws IOException, InterruptedException {
        return call(new Request("POST", path, type, events), 422);
    }

    /** The body of a GET as it arrives. */
    public InputStream open(String path) throws IOException, InterruptedException {
        return open(new Request("GET", path, null, null));
    }

    /** The body of the answer to an empty POST, which is never repeated. The server may think for minutes first. */
    public InputStream postOnce(String path) throws IOException, InterruptedException {
        return open(new Request("POST", path, "application/json", new byte[0]));
    }

    private InputStream open(Request request) throws IOException, InterruptedException {
        Answer answer = send(request, DOWNLOAD_TIMEOUT);
        if (answer.status != 200) {
            throw refusal(address(request.path), answer.status, answer.text());
        }
        return answer.body;
    }

    private JsonNode call(Request request, int alsoGood) throws IOException, InterruptedException {
        Answer answer = send(request, CALL_TIMEOUT);
        for (int attempt = 1; attempt < ATTEMPTS && isBusy(answer.status); attempt++) {
            answer.body.close();
            Thread.sleep(retryAfter(answer.retryAfter).toMillis());
            answer = send(request, CALL_TIMEOUT);
        }
        if (answer.status / 100 != 2 && answer.status != alsoGood) {
            throw refusal(address(request.path), answer.status, answer.text());
        }
        return JSON.readTree(answer.text());
    }

    /** Java's newer {@code HttpClient} takes a third of a second to start, and far more CPU for a large import. */
    private Answer send(Request request, Duration timeout) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        try {
            HttpURLConnection connection = connectionFor(request, timeout);
            if (request.body != null) {
                connection.setDoOutput(true);
                // This also keeps Java from repeating the request unasked.
                connection.setFixedLengthStreamingMode(request.body.length);
                try (OutputStream out = connection.getOutputStream()) {
                    out.write(request.body);
                }
            }
            int status = connection.getResponseCode();
            InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream();
            return new Answer(
                    status,
                    connection.getHeaderField("Retry-After"),
                    Objects.requireNonNullElse(body, InputStream.nullInputStream()));
        } catch (HttpRetryException notAuthorised) {
            return new Answer(notAuthorised.responseCode(), null, InputStream.nullInputStream());
        } catch (IOException e) {
            boolean reached = !(e instanceof ConnectException || e instanceof UnknownHostException);
            throw new IOException(
                    "no answer from " + base + " (" + (reached ? e.getMessage() : "cannot connect") + ")");
        }
    }

    private HttpURLConnection connectionFor(Request request, Duration timeout) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) address(request.path).toURL().openConnection();
        connection.setRequestMethod(request.method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        connection.setRequestProperty("Authorization", authorization());
        connection.setRequestProperty("Accept", "*/*");
        if (request.type != null) {
            connection.setRequestProperty("Content-Type", request.type);
        }
        return connection;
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
