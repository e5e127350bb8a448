package io.tallyboard.server.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.day.Footprint;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.MemoryStore;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CommitsTest {
    private static final long NOW = Instant.parse("2024-01-01T12:00:00Z").toEpochMilli();
    private static final LocalDate DAY = LocalDate.of(2024, 1, 1);
    private static final Footprint ROOMY = Footprint.limitFor(8L << 30);

    private record Sent(List<Integer> ids, CompletableFuture<Receipt> answer) {}

    private final long seed = System.nanoTime();
    private final Random random = new Random(seed);
    private final List<Sent> sent = new ArrayList<>();

    @Test
    void whatIsAnsweredCountsOnceAndWhatFailsNotAtAll() {
        System.out.println("CommitsTest seed " + seed);
        FailingStore events = new FailingStore(new Random(seed), 8);
        Ledger ledger = open(events);

        sendGroups(ledger, new Commits(ROOMY, commit -> {}));

        Set<Integer> stored = new HashSet<>();
        for (Sent request : sent) {
            assertThat(request.answer()).isDone();
            if (!request.answer().isCompletedExceptionally()) {
                int before = stored.size();
                stored.addAll(request.ids());
                assertThat(request.answer().join().accepted()).isEqualTo(stored.size() - before);
            }
        }
        assertThat(sent).anyMatch(request -> request.answer().isCompletedExceptionally());
        String gmv = stored.stream().mapToLong(id -> id).sum() + ".00";
        assertThat(summaryOf(ledger).gmv()).isEqualTo(gmv);
        assertThat(summaryOf(open(events)).gmv()).isEqualTo(gmv);
    }

    @Test
    void aDaysLimitCountsTheGroupThatIsStillBeingStored() {
        System.out.println("CommitsTest seed " + seed);
        Ledger ledger = open(new FailingStore(new Random(seed), Integer.MAX_VALUE));
        // A user with an id of five bytes takes 90.
        Footprint thousandUsers = new Footprint(ROOMY.names(), 1_000 * 90, ROOMY.total());

        sendGroups(ledger, new Commits(thousandUsers, commit -> {}));

        assertThat(summaryOf(ledger).days().get(0).buyers()).isEqualTo(1_000);
    }

    private void sendGroups(Ledger ledger, Commits commits) {
        int groups = 400;
        for (int number = 1; number <= groups; number++) {
            Group group = new Group();
            // Ids recur in neighbouring groups.
            int firstId = 1_000 + number * 10;
            List<Integer> ids = random.ints(1 + random.nextInt(30), firstId, firstId + 40)
                    .boxed()
                    .toList();
            Group.Request request = requestOf(ids);
            group.add(request);
            sent.add(new Sent(ids, request.answer()));
            try {
                commits.write(ledger, group, number < groups && random.nextInt(5) > 0);
            } catch (StoreException e) {
                group.fail(e);
            }
        }
    }

    private static Group.Request requestOf(List<Integer> ids) {
        String line = "{\"order_id\":%1$d,\"timestamp\":\"2024-01-01 10:00\",\"user_id\":\"u%1$d\",\"amount\":%1$d}\n";
        byte[] body =
                ids.stream().map(line::formatted).collect(Collectors.joining()).getBytes(UTF_8);
        EventRules rules = new EventRules(ZoneOffset.UTC, "USD", Map.of());
        return new Group.Request(
                new BodyReader(body, body.length, rules, Source.LIVE, NOW).readNdjson(), new CompletableFuture<>());
    }

    private static Ledger open(Store events) {
        Ledger.Stores stores = new Ledger.Stores(events, new MemoryStore(), new MemoryStore());
        return new Ledger(stores, List.of(DayBooks.factory(ZoneOffset.UTC, () -> Catalogue.EMPTY)), 200, NOW);
    }

    private static Summary summaryOf(Ledger ledger) {
        return Summary.merge(List.of(ledger.shard().ask(new SummaryQuestion(DAY, DAY))));
    }

    /** Takes a random while over each write, and fails one in {@code odds}. */
    private record FailingStore(Random random, int odds, MemoryStore kept) implements Store {
        FailingStore(Random random, int odds) {
            this(random, odds, new MemoryStore());
        }

        @Override
        public void write(Changes changes) {
            LockSupport.parkNanos(random.nextInt(500_000));
            if (random.nextInt(odds) == 0) {
                throw StoreException.unavailable("the disk is full", null);
            }
            kept.write(changes);
        }

        @Override
        public byte[] get(byte[] key) {
            return kept.get(key);
        }

        @Override
        public void scan(byte[] from, byte[] to, Visitor visitor) {
            kept.scan(from, to, visitor);
        }

        @Override
        public void scanBackwards(byte[] from, byte[] to, Visitor visitor) {
            kept.scanBackwards(from, to, visitor);
        }
    }
}
