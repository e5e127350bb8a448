package io.tallyboard.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedBodyTest {
    private static final long NOW = Instant.parse("2026-11-11T00:00:00Z").toEpochMilli();
    private static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of());
    private static final List<Event> EVENTS = List.of(
            new Event(
                    EventType.ORDER,
                    "甲-1",
                    null,
                    NOW - 1,
                    "u1",
                    3L,
                    List.of(new Event.Line("Tea", "茶", 2_500, 30_000), new Event.Line(null, null, 10_000, 1)),
                    Map.of("vip", true, "score", new BigDecimal("1.5"), "region", "北京")),
            new Event(EventType.ACTIVITY, null, "e1", NOW, "u2", null, List.of(), Map.of()));

    @Test
    void eventsArriveAsTheyWerePackedButWithTheServersSourceAndTimeOfReceipt() {
        Submission read = read(packed(EVENTS)).orElseThrow();

        assertThat(read.events().toEvents()).isEqualTo(EVENTS);
        EventView first = new EventView().moveTo(read.events(), 0);
        assertThat(first.source()).isEqualTo(Source.IMPORT);
        assertThat(first.receivedAt()).isEqualTo(NOW);
    }

    @Test
    void theServersRulesStillApply() {
        Event tomorrow = new Event(EventType.ACTIVITY, null, "e", NOW + 86_400_000, "u", null, List.of(), Map.of());

        Submission read = read(packed(List.of(EVENTS.get(0), tomorrow))).orElseThrow();

        assertThat(read.events().size()).isEqualTo(1);
        assertThat(read.refusals().byLine())
                .extracting(Refusal::line, Refusal::field)
                .containsExactly(tuple(2L, "timestamp"));
    }

    @Test
    void damagedBytesAreRefusedOrGiveValidEvents() {
        long seed = 7;
        Random random = new Random(seed);
        byte[] whole = packed(EVENTS);
        for (int round = 0; round < 20_000; round++) {
            byte[] bytes = Arrays.copyOf(whole, random.nextBoolean() ? whole.length : 1 + random.nextInt(whole.length));
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();

            List<Event> events =
                    read(bytes).map(read -> read.events().toEvents()).orElse(List.of());

            assertThat(Submission.of(events, RULES, Source.LIVE, NOW).events().toEvents())
                    .as("seed %d, round %d", seed, round)
                    .isEqualTo(events);
        }
    }

    private static byte[] packed(List<Event> events) {
        return Submission.of(events, RULES.withAnyDate(), Source.SHOP, 0)
                .events()
                .toBytes();
    }

    private static Optional<Submission> read(byte[] body) {
        return new PackedBody(body, body.length, RULES, Source.IMPORT, NOW).read();
    }
}
