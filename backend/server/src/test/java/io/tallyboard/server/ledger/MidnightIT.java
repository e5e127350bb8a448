package io.tallyboard.server.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.live.TestViewer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Midnight on the real clock and under full load, in a zone whose offset puts it a few seconds ahead. */
class MidnightIT {
    private static final int SENDERS = 4;
    private static final int ORDERS_PER_BODY = 1_000;
    private static final long DAY_SECONDS = 24 * 3600;

    /** By day: 0 before midnight, and 1 after it. */
    private final AtomicLongArray orders = new AtomicLongArray(2);

    private final AtomicLongArray cents = new AtomicLongArray(2);
    private final AtomicLong ids = new AtomicLong();

    @Test
    void noOrderIsLostOrInTheWrongDay(@TempDir Path folder) {
        // A busy machine may not have started the server by then, and tries again with more time.
        for (int seconds = 6; seconds < 100; seconds *= 2) {
            Instant midnight = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(seconds);
            long offset = Math.floorMod(DAY_SECONDS / 2 - midnight.getEpochSecond(), DAY_SECONDS) - DAY_SECONDS / 2;
            ZoneOffset zone = ZoneOffset.ofTotalSeconds((int) offset);
            try (TestServer server = new TestServer(folder.resolve("try" + seconds), "--zone=" + zone).start();
                    TestViewer wall = new TestViewer(server, "/ws/dashboard", TestServer.VIEW)) {
                wall.awaitDashboard(first -> true);
                if (Instant.now().plusSeconds(1).isBefore(midnight)) {
                    loadThrough(midnight, server);
                    check(LocalDate.ofInstant(midnight, zone), server, wall);
                    return;
                }
            }
        }
        throw new AssertionError("the server never started before midnight");
    }

    private void loadThrough(Instant midnight, TestServer server) {
        List<CompletableFuture<Void>> senders = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> send(midnight.toEpochMilli(), server), work -> new Thread(work).start()))
                .limit(SENDERS)
                .toList();
        senders.forEach(CompletableFuture::join);
    }

    /** Each order is up to a second old, so for a second the bodies mix both days. Some are sent twice. */
    private void send(long midnight, TestServer server) {
        long now;
        do {
            now = System.currentTimeMillis();
            long first = ids.getAndAdd(ORDERS_PER_BODY);
            StringBuilder body = new StringBuilder();
            for (long id = first; id < first + ORDERS_PER_BODY; id++) {
                long time = now - id % ORDERS_PER_BODY;
                long amount = 1 + id * 7_919 % 99_991;
                orders.incrementAndGet(time < midnight ? 0 : 1);
                cents.addAndGet(time < midnight ? 0 : 1, amount);
                body.append("{\"order_id\":")
                        .append(id)
                        .append(",\"timestamp\":")
                        .append(time);
                body.append(",\"user_id\":").append(id % 5_003);
                body.append(",\"amount\":")
                        .append(BigDecimal.valueOf(amount, 2))
                        .append("}\n");
            }
            for (int times = first % 7 == 0 ? 2 : 1; times > 0; times--) {
                assertThat(server.send(body.toString()).statusCode()).isEqualTo(200);
            }
        } while (now < midnight + 1_500);
    }

    private void check(LocalDate newDay, TestServer server, TestViewer wall) {
        JsonNode days = server.get("/api/summary?from=" + newDay.minusDays(1) + "&to=" + newDay)
                .get("days");
        assertThat(days).hasSize(2);
        for (int day = 0; day < 2; day++) {
            assertThat(days.get(day).get("orders").asLong()).isEqualTo(orders.get(day));
            assertThat(days.get(day).get("gmv").asText())
                    .isEqualTo(BigDecimal.valueOf(cents.get(day), 2).toString());
        }
        JsonNode shown =
                wall.awaitDashboard(dashboard -> dashboard.get("day").asText().equals(newDay.toString())
                        && dashboard.at("/today/orders").asLong() >= orders.get(1));
        assertThat(shown.at("/today/gmv")).isEqualTo(days.get(1).get("gmv"));
        assertThat(shown.get("minutes").findValues("orders").stream()
                        .mapToLong(JsonNode::asLong)
                        .sum())
                .isEqualTo(ids.get());
    }
}
