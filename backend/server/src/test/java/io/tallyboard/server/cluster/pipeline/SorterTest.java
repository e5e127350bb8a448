package io.tallyboard.server.cluster.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SorterTest {
    private static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of());
    private static final long NOW = 1_800_000_000_000L;
    private static final int PARTITIONS = 6;
    private static final Event.Line LINE = new Event.Line("Food", "Tea", Money.ONE, Money.ONE);

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Sent(int partition, byte[] bytes) {
        Parcel parcel() {
            return Records.parcelOf(bytes);
        }
    }

    private final List<Sent> sent = new ArrayList<>();
    private final Sorter.Outlet outlet = (partition, bytes) -> sent.add(new Sent(partition, bytes));

    @Test
    void aLargeSubmissionIsCutIntoSmallRecordsAndSpreadEvenly() {
        List<Event> orders = IntStream.range(0, 60_000)
                .mapToObj(i -> order("o" + i, "u" + i))
                .toList();

        Receipt receipt = Sorter.byIdentity(submission(orders), PARTITIONS, outlet);

        assertThat(receipt.accepted()).isEqualTo(60_000);
        assertThat(sent).allSatisfy(record -> assertThat(record.bytes().length).isLessThan(300_000));
        int[] perPartition = new int[PARTITIONS];
        sent.forEach(record ->
                perPartition[record.partition()] += record.parcel().events().size());
        assertThat(IntStream.of(perPartition).sum()).isEqualTo(60_000);
        assertThat(IntStream.of(perPartition))
                .allSatisfy(count -> assertThat(count).isBetween(9_500, 10_500));
    }

    @Test
    void anEventKeepsItsLineItsSourceAndItsTimeOfReceipt() {
        Sorter.byIdentity(submission(List.of(order(null, "u"), order("a", "u"))), 1, outlet);

        Parcel parcel = sent.get(0).parcel();
        Submission arrived = parcel.toSubmission();
        EventView event = new EventView().moveTo(arrived.events(), 0);
        assertThat(event.toEvent()).isEqualTo(order("a", "u"));
        assertThat(event.source()).isEqualTo(Source.IMPORT);
        assertThat(event.receivedAt()).isEqualTo(NOW);
        assertThat(arrived.lineOf(0)).isEqualTo(2);
        assertThat(parcel.receipts().get(0).rejected().get(0).field()).isEqualTo("order_id");
    }

    @Test
    void anOrdersRefundsMeetInOneIndex() {
        List<Event> refunds = IntStream.range(0, 1_000)
                .mapToObj(i ->
                        new Event(EventType.REFUND, "o" + i % 50, "r" + i, NOW, null, null, List.of(LINE), Map.of()))
                .toList();

        Sorter.byIdentity(submission(refunds), PARTITIONS, outlet);

        assertThat(partitionsBy(Event::orderId).values()).hasSize(50).allMatch(partitions -> partitions.size() == 1);
    }

    @Test
    void noTwoShardsShareAUserAndGuestsAreSpread() {
        List<Event> orders = IntStream.range(0, 1_000)
                .mapToObj(i -> order("o" + i, i % 2 == 0 ? null : "u" + i % 50))
                .toList();

        Sorter.byUser(List.of(new Chunk(0, submission(orders).events())), List.of(), 0, PARTITIONS, outlet);

        Map<String, Set<Integer>> byUser = partitionsBy(Event::userId);
        assertThat(byUser.remove(null)).hasSize(PARTITIONS);
        assertThat(byUser.values()).hasSize(25).allMatch(partitions -> partitions.size() == 1);
    }

    @Test
    void anEventTooLargeForKafkaIsRefusedAlone() {
        Event.Line longNames = new Event.Line("类".repeat(500), "品".repeat(500), Money.ONE, Money.ONE);
        Event huge = new Event(
                EventType.ORDER, "huge", null, NOW, null, null, Collections.nCopies(3_000, longNames), Map.of());

        Receipt receipt = Sorter.byIdentity(submission(List.of(order("a", "u"), huge)), PARTITIONS, outlet);

        assertThat(receipt.accepted()).isEqualTo(1);
        assertThat(receipt.rejected()).singleElement().satisfies(refusal -> {
            assertThat(refusal.orderId()).isEqualTo("huge");
            assertThat(refusal.message()).contains("7 MB");
        });
    }

    /** A release that placed them elsewhere would count stored orders again. */
    @Test
    void theRoutingIsPartOfTheDataFormat() {
        List<Event> orders =
                IntStream.range(0, 8).mapToObj(i -> order("o" + i, "u")).toList();

        Sorter.byIdentity(submission(orders), PARTITIONS, outlet);

        Map<String, Set<Integer>> placed = partitionsBy(Event::orderId);
        assertThat(orders.stream().flatMap(order -> placed.get(order.orderId()).stream()))
                .containsExactly(1, 2, 4, 1, 4, 2, 5, 1);
    }

    private Map<String, Set<Integer>> partitionsBy(Function<Event, String> key) {
        Map<String, Set<Integer>> partitions = new HashMap<>();
        for (Sent record : sent) {
            for (Event event : record.parcel().events().toEvents()) {
                partitions
                        .computeIfAbsent(key.apply(event), unseen -> new HashSet<>())
                        .add(record.partition());
            }
        }
        return partitions;
    }

    private static Event order(String id, String user) {
        return new Event(EventType.ORDER, id, null, NOW, user, null, List.of(LINE), Map.of());
    }

    private static Submission submission(List<Event> events) {
        return Submission.of(events, RULES, Source.IMPORT, NOW);
    }
}
