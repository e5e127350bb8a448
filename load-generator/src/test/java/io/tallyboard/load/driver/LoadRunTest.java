package io.tallyboard.load.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.tallyboard.load.api.ServerApi;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The driver against a server that misbehaves on cue. It stores nothing, which the verdict must notice. */
class LoadRunTest {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<String> bodies = new CopyOnWriteArrayList<>();

    LoadRunTest() throws IOException {}

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aBusyServerIsWaitedForAndTheWaitCountsAgainstEveryOrderBehindIt() throws Exception {
        Report report = run(exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.getResponseHeaders().add("Retry-After", "2");
            switch (bodies.size()) {
                case 1 -> answer(exchange, 429, "{}");
                case 2 -> exchange.close();
                default -> answer(exchange, 200, "{\"accepted\":10,\"duplicates\":0}");
            }
        });

        assertThat(bodies.subList(0, 3)).containsOnly(bodies.get(0));
        assertThat(report.sent().busy()).isEqualTo(1);
        assertThat(report.sent().failures()).isEqualTo(1);
        assertThat(report.sent().orders() + report.sent().unsent()).isEqualTo(50);
        // All were due in the first half second, and none could be answered before the two seconds were up.
        assertThat(report.answer().p50Ms()).isGreaterThan(1_500);
        assertThat(report.verdict().exact()).isFalse();
        assertThat(ReportPrinter.text(report)).contains("DIFFERENT", "orders: recount");
    }

    @Test
    void aTokenThatMayNotSendEndsTheRun() {
        assertThatThrownBy(() -> run(exchange -> answer(exchange, 403, "{}")))
                .isInstanceOf(IOException.class)
                .hasMessageEndingWith("/shop/api/orders answered 403: this needs the server's admin token");
    }

    private Report run(HttpHandler orders) throws IOException, InterruptedException {
        String dashboard = "{\"day\":\"2026-11-11\",\"zone\":\"UTC\",\"currency\":\"USD\"}";
        server.createContext("/shop/api/dashboard", exchange -> answer(exchange, 200, dashboard));
        server.createContext("/shop/api/summary", exchange -> answer(exchange, 200, "{\"days\":[]}"));
        server.createContext("/shop/api/orders", orders);
        server.start();
        ServerApi api = new ServerApi(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/shop/"), "t");
        Plan plan = new Plan(Scenario.STEADY, 100, Duration.ofMillis(500), Duration.ZERO, 10, 1, 0, 1);
        return new LoadRun(api, plan, progress -> {}, Duration.ZERO).run();
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8));
        exchange.close();
    }
}
