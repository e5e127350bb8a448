package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends numbered batches of orders from any thread, and knows what the server must hold as a result. */
public final class Shopper {
    public static final int ORDERS_PER_BATCH = 200;
    public static final String SUMMARY = "/api/summary?from=2024-03-01&to=2024-03-03";
    /** No answer came. */
    static final int UNKNOWN = -1;

    private static final long START = Instant.parse("2024-03-01T00:00:00Z").toEpochMilli();
    private static final long MINUTES = 3 * 24 * 60;
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final AtomicInteger batches = new AtomicInteger();
    private final Set<Integer> unanswered = ConcurrentHashMap.newKeySet();

    /** Returns the status. */
    public int sendNext(TestServer server) {
        int batch = batches.getAndIncrement();
        unanswered.add(batch);
        HttpResponse<String> response = send(server, batch);
        if (response != null && response.statusCode() == 200) {
            unanswered.remove(batch);
        }
        return response == null ? UNKNOWN : response.statusCode();
    }

    public void sendBatches(TestServer server, int count) {
        for (int i = 0; i < count; i++) {
            assertThat(sendNext(server)).isEqualTo(200);
        }
    }

    public long acknowledgedOrders() {
        return (long) (batches.get() - unanswered.size()) * ORDERS_PER_BATCH;
    }

    /** Sends again only what was not acknowledged, so a loss of anything else shows in the totals. */
    public void settleAndCheck(TestServer server) {
        for (int batch : Set.copyOf(unanswered)) {
            assertThat(send(server, batch).statusCode()).isEqualTo(200);
            unanswered.remove(batch);
        }
        long orders = acknowledgedOrders();
        long cents = 0;
        for (long order = 0; order < orders; order++) {
            cents += centsOf(order);
        }
        JsonNode summary = server.get(SUMMARY);
        assertThat(summary.get("orders").asLong()).isEqualTo(orders);
        assertThat(new BigDecimal(summary.get("gmv").asText())).isEqualByComparingTo(BigDecimal.valueOf(cents, 2));
        for (int known : new int[] {0, batches.get() / 2, batches.get() - 1}) {
            byte[] answer = send(server, known).body().getBytes(StandardCharsets.UTF_8);
            assertThat(Json.read(answer, JsonNode.class).path("duplicates").asInt())
                    .isEqualTo(ORDERS_PER_BATCH);
        }
    }

    private static HttpResponse<String> send(TestServer server, int batch) {
        StringBuilder body = new StringBuilder();
        for (long order = (long) batch * ORDERS_PER_BATCH; order < (batch + 1L) * ORDERS_PER_BATCH; order++) {
            body.append("{\"order_id\":").append(order);
            body.append(",\"timestamp\":").append(START + order / 7 % MINUTES * 60_000);
            body.append(",\"user_id\":\"u").append(order % 5_003);
            body.append("\",\"category\":\"c").append(order % 7);
            body.append("\",\"amount\":").append(BigDecimal.valueOf(centsOf(order), 2));
            body.append("}\n");
        }
        HttpRequest request = HttpRequest.newBuilder(URI.create(server.url() + "/api/orders"))
                .header("Authorization", "Bearer " + TestServer.INGEST)
                .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                .build();
        try {
            return HTTP.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            return null;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long centsOf(long order) {
        return 1 + order * 7_919 % 99_991;
    }
}
