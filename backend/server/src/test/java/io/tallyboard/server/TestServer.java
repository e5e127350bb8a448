package io.tallyboard.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import io.tallyboard.core.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The packaged server as a child process on a free port, started as a user starts it. */
public final class TestServer implements AutoCloseable {
    public static final String VIEW = "test-view-token";
    public static final String INGEST = "test-ingest-token";
    public static final String ADMIN = "test-admin-token";

    private static final Pattern RUNNING = Pattern.compile("running at (\\S+)");

    private final Path data;
    private final List<String> options;
    private final Map<String, String> environment = new HashMap<>(
            Map.of("TALLYBOARD_VIEW_TOKEN", VIEW, "TALLYBOARD_INGEST_TOKEN", INGEST, "TALLYBOARD_ADMIN_TOKEN", ADMIN));
    private Cli.Running process;
    private volatile String url;

    /** In UTC, unless the options name a zone. */
    public TestServer(Path data, String... options) {
        this.data = data;
        this.options = List.of(options);
        environment.put("TZ", "UTC");
        environment.put("TALLYBOARD_PORT", "0");
    }

    /** A null value removes the variable. */
    public TestServer with(String variable, String value) {
        environment.compute(variable, (name, old) -> value);
        return this;
    }

    /** Also starts it again after {@link #kill} or {@link #stop}, on another port. */
    public TestServer start() {
        return launch().awaitStarted();
    }

    /** The first half of {@link #start}, for servers that start together. */
    public TestServer launch() {
        List<String> arguments = new ArrayList<>(List.of("serve", "--data", data.toString()));
        arguments.addAll(options);
        process = Cli.start(environment, arguments.toArray(String[]::new));
        return this;
    }

    public TestServer awaitStarted() {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> RUNNING.matcher(process.out()).find()
                        || !process.process().isAlive());
        Matcher running = RUNNING.matcher(process.out());
        if (!running.find()) {
            throw new IllegalStateException("the server did not start:\n" + output());
        }
        url = running.group(1);
        return this;
    }

    public String url() {
        return url;
    }

    public Path data() {
        return data;
    }

    public Process process() {
        return process.process();
    }

    /** All that it has printed since its last start. */
    public String output() {
        return process.out() + process.err();
    }

    public RequestSpecification anonymous() {
        return RestAssured.given().baseUri(url);
    }

    public RequestSpecification as(String token) {
        return anonymous().header("Authorization", "Bearer " + token);
    }

    /** Posts the lines as NDJSON. */
    public Response send(String... lines) {
        return as(INGEST)
                .contentType("application/x-ndjson")
                .body(String.join("\n", lines).getBytes(UTF_8))
                .post("/api/orders");
    }

    /** The JSON at a path, read as the admin. It must answer 200. */
    public JsonNode get(String pathAndQuery) {
        Response response = as(ADMIN).urlEncodingEnabled(false).get(pathAndQuery);
        if (response.statusCode() != 200) {
            throw new AssertionError(pathAndQuery + " gave " + response.statusCode() + ": " + response.asString());
        }
        return Json.read(response.asByteArray(), JsonNode.class);
    }

    /** {@code kill -9}. */
    public void kill() {
        process.process().destroyForcibly().onExit().join();
    }

    /** SIGTERM. Returns the exit status. */
    public int stop() {
        process.process().destroy();
        return process.finish().status();
    }

    @Override
    public void close() {
        if (process != null) {
            kill();
        }
    }
}
