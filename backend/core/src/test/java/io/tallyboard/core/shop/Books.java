package io.tallyboard.core.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.TimeRange;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A real ledger in memory that takes deliveries as the server does. All dates are in November 2024. */
final class Books {
    static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of("EUR", new BigDecimal("1.10")));
    static final long NOW = Instant.parse("2024-12-01T00:00:00Z").toEpochMilli();
    static final byte[] KEY = "a key for tests".getBytes(UTF_8);

    /** So short that an order's versions lie in several sealed runs of the index. */
    private static final int RUN_LENGTH = 5;

    record Call(Shop shop, String topic, String site, String json) {
        Translation translate() {
            return shop.translate(delivery(), RULES);
        }

        Delivery delivery() {
            return new Delivery(topic, site, shop.fields().keep(json.getBytes(UTF_8), new Pseudonyms(KEY)::of));
        }
    }

    private final Ledger.Stores stores = Ledger.Stores.inMemory();
    private Ledger ledger = new Ledger(stores, List.of(), RUN_LENGTH, NOW);

    static Books after(Call... calls) {
        Books books = new Books();
        for (Call call : calls) {
            assertThat(books.take(call).rejected()).isEmpty();
        }
        return books;
    }

    Receipt take(Call call) {
        return record(Submission.of(call.translate().events(), RULES, Source.SHOP, NOW));
    }

    Receipt record(Submission submission) {
        Receipt receipt = ledger.record(List.of(submission)).get(0);
        ledger.tick(NOW);
        return receipt;
    }

    void restart() {
        ledger = new Ledger(stores, List.of(), RUN_LENGTH, NOW);
    }

    List<Event> all(EventType type) {
        List<Event> events = new ArrayList<>();
        ledger.shard().history().scan(TimeRange.ALL, event -> events.add(event.toEvent()));
        return events.stream().filter(event -> event.type() == type).toList();
    }

    List<Event> orders() {
        return all(EventType.ORDER);
    }

    Map<Integer, String> salesByDay() {
        return byDay(EventType.ORDER);
    }

    Map<Integer, String> refundsByDay() {
        return byDay(EventType.REFUND);
    }

    String net() {
        return Money.format(sum(EventType.ORDER) - sum(EventType.REFUND));
    }

    private long sum(EventType type) {
        return all(type).stream().mapToLong(Event::amount).sum();
    }

    private Map<Integer, String> byDay(EventType type) {
        Map<Integer, Long> units = new TreeMap<>();
        for (Event event : all(type)) {
            int day = Instant.ofEpochMilli(event.time()).atZone(ZoneOffset.UTC).getDayOfMonth();
            units.merge(day, event.amount(), Long::sum);
        }
        units.values().removeIf(sum -> sum == 0);
        Map<Integer, String> money = new TreeMap<>();
        units.forEach((day, sum) -> money.put(day, Money.format(sum)));
        return money;
    }
}
