package io.tallyboard.server.access;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.TestServer.INGEST;
import static io.tallyboard.server.TestServer.VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The routes come from the running server. One that is not named below must be the admin's alone. */
class AccessIT {
    private static final String NOBODY = "not-a-token";
    private static final List<String> CALLERS = List.of(NOBODY, VIEW, INGEST, ADMIN);
    private static final Set<String> PUBLIC = Set.of(
            "GET /",
            "GET /q/health/live",
            "GET /q/health/ready",
            "POST /api/session",
            "POST /api/webhooks/shopify",
            "POST /api/webhooks/woocommerce");
    private static final Set<String> FOR_INGEST = Set.of("POST /api/orders", "GET /api/imports/shop");
    private static final Set<String> FOR_VIEW = Set.of(
            "GET /api/session",
            "GET /api/dashboard",
            "GET /api/summary",
            "GET /api/days/x",
            "GET /ws/dashboard",
            "GET /api/windows",
            "GET /api/windows/x/results",
            "GET /ws/windows/x");
    /** They take large bodies, and their own tests try their limits. */
    private static final Set<String> LARGE_BODIES = Set.of(
            "POST /api/orders",
            "POST /api/imports",
            "PUT /api/catalogue",
            "POST /api/windows/evaluate",
            "POST /api/webhooks/shopify",
            "POST /api/webhooks/woocommerce");

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final List<String> ROUTES = new ArrayList<>();
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data).start();
        for (JsonNode route : server.get("/api/routes").get("routes")) {
            ROUTES.add(route.get("method").asText() + " "
                    + route.get("path").asText().replaceAll("\\{[^/]*}", "x"));
        }
        assertThat(ROUTES).contains("POST /api/orders", "GET /ws/dashboard", "POST /api/tokens/x/rotate", "GET /q/");
        // Quarkus's own routes are one mount in that list.
        for (String path : List.of("health", "health/live", "health/ready", "health/started", "metrics", "openapi")) {
            ROUTES.add("GET /q/" + path);
        }
    }

    @AfterAll
    static void stop() {
        server.close();
        assertThat(server.output()).doesNotContain(VIEW, INGEST, ADMIN, NOBODY);
    }

    @Test
    void everyRouteAdmitsItsRolesAndNoOther() throws Exception {
        for (String route : ROUTES) {
            for (String caller : CALLERS) {
                HttpResponse<String> answer = send(request(route, caller, BodyPublishers.noBody()));
                if (mayCall(route, caller)) {
                    assertThat(answer.body())
                            .as("%s as %s", route, caller)
                            .doesNotContain("Bearer TOKEN", "token does not allow");
                } else {
                    assertThat(answer.statusCode())
                            .as("%s as %s", route, caller)
                            .isEqualTo(caller.equals(NOBODY) ? 401 : 403);
                }
            }
        }
    }

    @Test
    void anotherSpellingOfAnAdminRouteIsNoWayIn() throws Exception {
        for (String path : List.of(
                "/api/rejected/",
                "//api/rejected",
                "/api/%72ejected",
                "/assets/../api/rejected",
                "/assets/%2e%2e/api/rejected",
                "/api/days/..%2Frejected",
                "/api/rejected;a=b",
                "/api/rejected?token=" + ADMIN)) {
            HttpResponse<String> answer = send(request("GET " + path, VIEW, BodyPublishers.noBody()));
            assertThat(answer.statusCode()).as(path).isBetween(400, 404);
        }
    }

    @Test
    void allButThePublicPagesRefuseAnotherSiteEvenWithTheAdminToken() throws Exception {
        for (String route : ROUTES) {
            if (route.startsWith("GET") && PUBLIC.contains(route)) {
                continue;
            }
            HttpResponse<String> answer =
                    send(request(route, ADMIN, BodyPublishers.noBody()).header("Origin", "https://other.example"));
            assertThat(answer.statusCode()).as(route).isEqualTo(403);
            assertThat(answer.body()).contains("tallyboard.allowed-origins");
        }
        Map<String, String> foreign = Map.of("Authorization", "Bearer " + ADMIN, "Origin", "https://other.example");
        assertHandshakeRefused(server, foreign, 403);
    }

    @Test
    void everyRouteLimitsItsBodyWhetherOrNotItsLengthIsDeclared() throws Exception {
        byte[] large = new byte[(1 << 20) + 1];
        for (String route : ROUTES) {
            if (!route.startsWith("GET") && !LARGE_BODIES.contains(route)) {
                BodyPublisher chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(large));
                for (BodyPublisher body : List.of(BodyPublishers.ofByteArray(large), chunked)) {
                    HttpResponse<String> answer = send(request(route, ADMIN, body));
                    assertThat(answer.statusCode()).as(route).isEqualTo(413);
                    assertThat(answer.body()).contains(route.equals("POST /api/session") ? "over 4 kB" : "1024 kB");
                }
            }
        }
    }

    @Test
    void aTokenFromASettingIsRotatedThere() {
        Cli.Result result = Cli.run("rotate", "view", "--data", server.data().toString());
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("TALLYBOARD_VIEW_TOKEN").hasLineCount(1);
    }

    @Test
    void rotationEndsTheOldTokenItsCookiesAndItsViewers(@TempDir Path data) throws Exception {
        try (TestServer own = new TestServer(data)
                .with("TALLYBOARD_VIEW_TOKEN", null)
                .with("TALLYBOARD_ADMIN_TOKEN", null)
                .start()) {
            Path file = data.resolve(Tokens.FILE);
            assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
            JsonNode old = Json.read(Files.readAllBytes(file), JsonNode.class);
            Map<String, String> viewer = cookieFor(own, old.get("view").asText());
            Map<String, String> admin = cookieFor(own, old.get("admin").asText());
            CompletableFuture<Integer> closed = connect(own, viewer);

            String view = rotate("view", data);

            assertThat(closed.get(1, TimeUnit.MINUTES)).isEqualTo(1008);
            assertHandshakeRefused(own, viewer, 401);
            assertThat(own.as(old.get("view").asText()).get("/api/dashboard").statusCode())
                    .isEqualTo(401);
            assertThat(own.anonymous().headers(admin).get("/api/rejected").statusCode())
                    .isEqualTo(200);

            rotate("admin", data);
            assertThat(own.anonymous().headers(admin).get("/api/rejected").statusCode())
                    .isEqualTo(401);
            String newest = rotate("view", data);
            assertThat(own.output())
                    .doesNotContain(view, newest, old.get("admin").asText());
            own.kill();
            assertThat(own.start().as(newest).get("/api/dashboard").statusCode())
                    .isEqualTo(200);
        }
    }

    private static boolean mayCall(String route, String caller) {
        return caller.equals(ADMIN)
                || PUBLIC.contains(route)
                || (caller.equals(VIEW) && FOR_VIEW.contains(route))
                || (caller.equals(INGEST) && FOR_INGEST.contains(route));
    }

    private static String rotate(String role, Path data) {
        return Cli.run("rotate", role, "--json", "--data", data.toString())
                .json()
                .get("token")
                .asText();
    }

    private static Map<String, String> cookieFor(TestServer server, String token) {
        Response traded = server.anonymous().redirects().follow(false).get("/?token=" + token);
        return Map.of("Cookie", traded.header("Set-Cookie").replaceFirst(";.*", ""));
    }

    private static void assertHandshakeRefused(TestServer server, Map<String, String> headers, int status) {
        assertThatThrownBy(() -> connect(server, headers).join())
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(status));
    }

    /** Completes with the code that the server closes the socket with. */
    private static CompletableFuture<Integer> connect(TestServer server, Map<String, String> headers) {
        CompletableFuture<Integer> closed = new CompletableFuture<>();
        WebSocket.Builder socket = HTTP.newWebSocketBuilder();
        headers.forEach(socket::header);
        socket.buildAsync(URI.create(server.url().replace("http", "ws") + "/ws/dashboard"), new WebSocket.Listener() {
                    @Override
                    public CompletionStage<?> onClose(WebSocket source, int code, String reason) {
                        closed.complete(code);
                        return null;
                    }
                })
                .join();
        return closed;
    }

    private static HttpRequest.Builder request(String route, String token, BodyPublisher body) {
        String[] methodAndPath = route.split(" ", 2);
        return HttpRequest.newBuilder(URI.create(server.url() + methodAndPath[1]))
                .method(methodAndPath[0], body)
                .header("Content-Type", "application/json")
                .header("Authorization", "Bearer " + token);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
