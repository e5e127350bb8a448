package io.tallyboard.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.dashboard.DashboardBuilder;
import io.tallyboard.core.dashboard.DashboardQuestion;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.TimeRange;
import io.tallyboard.core.store.StoreException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Drives a ledger through duplicates, disorder, edits, clock steps, midnights, failed writes and crashes at any write,
 * and holds it to a naive recount. {@code -Dsimulation.seed=N} replays one run; {@code -Dsimulation.runs=N} makes more.
 */
class SimulationTest {
    private static final int STEPS = 150;
    private static final long MINUTE = 60_000;
    private static final List<String> ZONES = List.of("UTC", "Asia/Kathmandu", "America/New_York", "America/Havana");

    private static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final CrashingStore events = new CrashingStore(this::maybeFail);
    private final CrashingStore index = new CrashingStore(this::maybeFail);
    private final CrashingStore derived = new CrashingStore(this::maybeFail);
    private final Map<List<Object>, Event> acknowledged = new HashMap<>();
    private Random random;
    private ZoneId zone;
    private Ledger ledger;
    private long now;
    private boolean faultsOn;

    static LongStream seeds() {
        Long seed = Long.getLong("simulation.seed");
        return seed == null ? LongStream.range(0, Long.getLong("simulation.runs", 30)) : LongStream.of(seed);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theLedgerAlwaysEqualsARecountOfWhatItAcknowledged(long seed) {
        random = new Random(seed * 7919);
        zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
        // Shortly before a midnight, and in two of the zones before the clocks go back.
        now = LocalDate.of(2026, 11, 1).atStartOfDay(zone).toEpochSecond() * 1000 - 30 * MINUTE;
        RandomEvents source = new RandomEvents(random);
        restart();
        for (int step = 0; step < STEPS; step++) {
            moveClock();
            faultsOn = true;
            try {
                send(Stream.generate(() -> source.next(now))
                        .limit(random.nextInt(15))
                        .toList());
                ledger.tick(now);
            } catch (StoreException diskFull) {
                assertThat(diskFull.isDamage()).as("seed %d", seed).isFalse();
            } catch (Crash crash) {
                restart();
            }
            faultsOn = false;
            if (random.nextInt(12) == 0 || step == STEPS - 1) {
                checkDashboard(now - (random.nextBoolean() ? 0 : random.nextLong(3 * 1440 * MINUTE)), seed);
                checkHistoryAndSummary(seed);
            }
        }
    }

    private void moveClock() {
        now += switch (random.nextInt(40)) {
            case 0 -> -random.nextLong(90 * MINUTE);
            case 1 -> random.nextLong(20 * 60 * MINUTE);
            default -> random.nextLong(2 * MINUTE);
        };
    }

    private void send(List<Event> batch) {
        // An old event may lie in the future of a clock that was set back; that rule is not what is tried here.
        EventRules rules = new EventRules(zone, "USD", Map.of()).withAnyDate();
        int cut = random.nextInt(batch.size() + 1);
        List<Receipt> receipts = ledger.record(List.of(
                Submission.of(batch.subList(0, cut), rules, Source.LIVE, now),
                Submission.of(batch.subList(cut, batch.size()), rules, Source.LIVE, now)));

        int accepted = 0;
        for (Event event : batch) {
            List<Object> identity = identityOf(event);
            Event stored = acknowledged.get(identity);
            if (stored == null || versionOf(event) > versionOf(stored)) {
                acknowledged.put(identity, event);
                accepted++;
            }
        }
        assertThat(receipts.stream().mapToInt(Receipt::accepted).sum()).isEqualTo(accepted);
        assertThat(receipts.stream().mapToInt(Receipt::duplicates).sum()).isEqualTo(batch.size() - accepted);
    }

    /** A start may itself crash, so it is tried until it succeeds. Tiny budgets make sealing and closing days common. */
    private void restart() {
        while (true) {
            for (CrashingStore store : List.of(index, derived)) {
                store.loseSomeLatestWrites(random);
                if (random.nextInt(15) == 0) {
                    store.loseEverything();
                }
            }
            long spareBytes = random.nextBoolean() ? 1 + random.nextInt(60_000) : 1 << 30;
            Projection.Factory days = parts -> new DayBooks(parts.derived(), zone, () -> Catalogue.EMPTY, spareBytes);
            try {
                ledger = new Ledger(
                        new Ledger.Stores(events, index, derived), List.of(days), 20 + random.nextInt(400), now);
                return;
            } catch (Crash | StoreException failure) {
                assertThat(failure instanceof StoreException store && store.isDamage())
                        .isFalse();
                faultsOn = random.nextBoolean();
            }
        }
    }

    private void maybeFail() {
        int draw = faultsOn ? random.nextInt(60) : -1;
        if (draw == 0) {
            throw new Crash();
        }
        if (draw == 1) {
            throw StoreException.unavailable("the disk is full", null);
        }
    }

    private void checkDashboard(long at, long seed) {
        DashboardQuestion question = new DashboardQuestion(at, null);
        Dashboard actual = new DashboardBuilder(question, List.of(ledger.shard().ask(question))).build(zone, "USD");
        NaiveRecount expected = new NaiveRecount(acknowledged.values(), zone, at);
        String run = "seed %d at %s".formatted(seed, Instant.ofEpochMilli(at));

        assertThat(actual.today()).as(run).isEqualTo(expected.today());
        assertThat(actual.sessions()).as(run).isEqualTo(expected.sessions());
        assertThat(actual.topCategories()).as(run).isEqualTo(expected.topCategories());
        assertThat(actual.topProducts()).as(run).isEqualTo(expected.topProducts());
        assertThat(actual.categoryShares().stream().map(share -> new Dashboard.Sales(share.name(), share.sales())))
                .as(run)
                .isEqualTo(expected.shares());
        assertThat(actual.minutes().stream()
                        .map(m -> List.<Object>of(m.sales(), m.orders(), m.sales5m(), m.sales60m(), m.visitors5m())))
                .as(run)
                .isEqualTo(expected.minutes());
    }

    private void checkHistoryAndSummary(long seed) {
        List<Event> stored = new ArrayList<>();
        ledger.shard().history().scan(TimeRange.ALL, event -> stored.add(event.toEvent()));
        assertThat(stored).as("seed %d", seed).hasSameSizeAs(acknowledged.values());
        assertThat(stored.stream().filter(event -> !event.equals(acknowledged.get(identityOf(event)))))
                .as("seed %d", seed)
                .isEmpty();

        SummaryQuestion question = new SummaryQuestion(LocalDate.of(2026, 1, 1), LocalDate.of(2027, 12, 31));
        Summary summary = Summary.merge(List.of(ledger.shard().ask(question)));
        for (Summary.Day day : summary.days()) {
            long lastMoment = day.day().plusDays(1).atStartOfDay(zone).toEpochSecond() * 1000 - 1;
            Dashboard.Today today = new NaiveRecount(acknowledged.values(), zone, lastMoment).today();
            assertThat(day)
                    .as("seed %d", seed)
                    .isEqualTo(new Summary.Day(
                            day.day(), today.gmv(), today.refunds(), today.net(), today.orders(), today.buyers()));
        }
        assertThat(summary.days())
                .as("seed %d", seed)
                .hasSameSizeAs(stored.stream()
                        .map(event -> LocalDate.ofInstant(Instant.ofEpochMilli(event.time()), zone))
                        .distinct()
                        .toList());
    }

    private static List<Object> identityOf(Event event) {
        return Arrays.asList(event.type(), event.orderId(), event.eventId());
    }

    private static long versionOf(Event event) {
        return event.version() == null ? EventView.NO_VERSION : event.version();
    }
}
