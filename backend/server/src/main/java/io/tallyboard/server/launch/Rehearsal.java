package io.tallyboard.server.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.day.DayQuota;
import io.tallyboard.core.day.Footprint;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.ledger.Ledger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Starting up keeps one core busy. Meanwhile another runs made-up orders through a ledger in memory, so that the JVM has
 * compiled that path when the senders who have been waiting all retry at once. It ends when the server is ready.
 * With only two cores the compiler competes with the start, which then takes about a second longer.
 */
final class Rehearsal {
    private static final int ORDERS = 5_000;
    private static final int MOST_ROUNDS = 150;
    private static final long NOW = Instant.parse("2000-01-01T12:00:00Z").toEpochMilli();
    private static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of());

    private volatile boolean over;

    static Rehearsal start() {
        Rehearsal rehearsal = new Rehearsal();
        Thread thread = new Thread(rehearsal::run, "rehearsal");
        thread.setDaemon(true);
        thread.start();
        return rehearsal;
    }

    void end() {
        over = true;
    }

    private void run() {
        byte[] body = orders().getBytes(UTF_8);
        Footprint limit = Footprint.limitFor(Runtime.getRuntime().maxMemory());
        for (int round = 0; round < MOST_ROUNDS && !over; round++) {
            Ledger ledger = new Ledger(
                    Ledger.Stores.inMemory(), List.of(DayBooks.factory(RULES.zone(), () -> Catalogue.EMPTY)), NOW);
            List<Submission> sent = List.of(new BodyReader(body, body.length, RULES, Source.LIVE, NOW).readNdjson());
            ledger.record(sent, new DayQuota(ledger.shard(), sent, limit));
            ledger.tick(NOW);
        }
    }

    /** With repeats, stragglers and returning buyers: a branch that was never taken is compiled again when it is. */
    private static String orders() {
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < ORDERS; line++) {
            int order = line % 50 == 49 ? line / 2 : line;
            Random random = new Random(order * 7919L);
            lines.append("{\"order_id\":\"order-").append(order * 1_000_003L);
            lines.append("\",\"timestamp\":\"").append(Instant.ofEpochMilli(NOW - random.nextInt(1_200_000)));
            lines.append("\",\"user_id\":\"u").append(random.nextInt(1 + random.nextInt(2_000)) * 997);
            lines.append("\",\"category\":\"category ").append(random.nextInt(20));
            lines.append("\",\"product\":\"product ").append(random.nextInt(50));
            lines.append("\",\"amount\":").append(random.nextInt(1_000)).append(".95}\n");
        }
        return lines.toString();
    }
}
