package io.tallyboard.server.cluster.pipeline;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Submission;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

class RecordReaderTest {
    private static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of());
    private static final long NOW = Instant.parse("2026-11-11T12:00:30Z").toEpochMilli();

    private final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    private final List<Submission> submissions = new ArrayList<>();
    private final List<String> orderIds = new ArrayList<>();
    private final List<Long> times = new ArrayList<>();
    private final List<String> refusals = new ArrayList<>();

    @Test
    void singleOrdersBecomeOneSubmissionAndKeepTheirOwnTimesOfReceipt() {
        add(NOW - 2, order("a"));
        add(NOW - 1, order("b"));

        read();

        assertThat(submissions).hasSize(1);
        assertThat(times).containsExactly(NOW - 2, NOW - 1);
    }

    @Test
    void aRecordHoldsAnObjectAnArrayOrLines() {
        add(NOW, order("a").replace(",", ",\r\n  "));
        add(NOW, "\uFEFF [" + order("b") + "," + order("c") + "]");
        add(NOW, order("d") + "\n\n" + order("e") + "\n");
        add(NOW, "\uFEFF" + order("f"));

        read();

        assertThat(orderIds).containsExactly("a", "b", "c", "d", "e", "f");
        assertThat(refusals).isEmpty();
    }

    @Test
    void aBrokenRecordCostsNothingOfItsNeighbours() {
        add(NOW, order("a"));
        add(NOW, "{\"order_id\":\"cut short\",\"items\":[");
        add(NOW, order("b"));
        add(NOW, "[" + order("in a broken array") + ",");
        add(NOW, null);
        add(NOW, " ");
        add(NOW, order("c") + "\nnot json\n" + order("d"));

        read();

        assertThat(orderIds).containsExactly("a", "b", "c", "d");
        assertThat(refusals).containsExactly("offset 1 line 1 json", "offset 3 line 1 json", "offset 6 line 2 json");
    }

    /** A record that threw would be read again for ever, and stop its partition. */
    @Test
    void noDamageToARecordThrowsOrCostsItsNeighbours() {
        List<String> bodies = List.of(
                order("x"),
                "[" + order("x") + "," + order("y") + "]",
                "{\"order_id\":7,\"timestamp\":1e3,\"version\":2,\"n\":\"\\u00e9茶\",\n\"items\":[{\"quantity\":2,\"unit_price\":1.5}]}");
        String tricky = "\0\n\"\\{}[],:-e9";
        for (int seed = 0; seed < 5_000; seed++) {
            Random random = new Random(seed);
            byte[] damaged = bodies.get(seed % bodies.size()).getBytes(seed % 7 == 0 ? UTF_16LE : UTF_8);
            for (int hits = random.nextInt(4); hits > 0; hits--) {
                int value = random.nextBoolean() ? random.nextInt() : tricky.charAt(random.nextInt(tricky.length()));
                damaged[random.nextInt(damaged.length)] = (byte) value;
            }
            records.clear();
            orderIds.clear();
            add(NOW, order("before"));
            records.add(Records.record(1, NOW, Arrays.copyOf(damaged, Math.min(damaged.length, random.nextInt(300)))));
            add(NOW, order("after"));

            assertThatCode(this::read).as("seed %d", seed).doesNotThrowAnyException();
            assertThat(orderIds).as("seed %d", seed).containsOnlyOnce("before", "after");
        }
    }

    @Test
    void aProducersClockCannotPutTheTimeOfReceiptAhead() {
        add(NOW + 86_400_000, order("a"));
        add(-1, order("b"));
        add(NOW + 86_400_000, order("c").replace("now", "2026-11-12T12:00:00Z"));

        read();

        assertThat(times).containsExactly(NOW, NOW);
        assertThat(refusals).containsExactly("offset 2 line 1 timestamp");
    }

    @Test
    void aSubmissionEndsWithItsMinute() {
        add(NOW - 31_000, order("a"));
        add(NOW - 30_000, order("b"));

        read();

        assertThat(submissions).extracting(Submission::receivedAt).containsExactly(NOW - 31_000, NOW - 30_000);
    }

    private static String order(String id) {
        return "{\"order_id\":\"" + id + "\",\"timestamp\":\"now\",\"amount\":1}";
    }

    private void add(long timestamp, String value) {
        records.add(Records.record(records.size(), timestamp, value == null ? null : value.getBytes(UTF_8)));
    }

    private void read() {
        new RecordReader(Records.bundleOf(records), RULES, NOW, this::take).readAll();
    }

    private void take(Submission submission, long offset) {
        submissions.add(submission);
        for (int row = 0; row < submission.events().size(); row++) {
            EventView event = new EventView().moveTo(submission.events(), row);
            orderIds.add(event.orderId());
            times.add(event.time());
        }
        submission
                .refusals()
                .byLine()
                .forEach(refusal ->
                        refusals.add("offset " + offset + " line " + refusal.line() + " " + refusal.field()));
    }
}
