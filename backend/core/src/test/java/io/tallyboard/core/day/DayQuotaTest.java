package io.tallyboard.core.day;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.Projection;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DayQuotaTest {
    private static final long NOW = Instant.parse("2024-02-01T00:00:00Z").toEpochMilli();
    private static final int USERS = 20;
    private static final int NAMES = 10;
    /** Every user id here has four bytes, and every packed name six. */
    private static final Footprint LIMIT =
            new Footprint(Footprint.ofNames(NAMES, NAMES * 6), Footprint.ofUsers(USERS, USERS * 4), Long.MAX_VALUE);

    private final Ledger.Stores stores = Ledger.Stores.inMemory();
    private Ledger ledger = open(1 << 20);

    @Test
    void exactlyTheUsersAndNamesPastTheLimitAreRefusedWhereverTheDayLies() {
        long seed = System.nanoTime();
        System.out.println("DayQuotaTest seed " + seed);
        Random random = new Random(seed);
        Map<Integer, Set<Integer>> users = new HashMap<>();
        Map<Integer, Set<Integer>> names = new HashMap<>();
        int id = 0;
        for (int write = 0; write < 400; write++) {
            List<String> lines = new ArrayList<>();
            List<String> expected = new ArrayList<>();
            for (int count = 1 + random.nextInt(random.nextBoolean() ? 2 : 20); count > 0; count--) {
                int day = 10 + random.nextInt(15);
                int user = 100 + random.nextInt(2 * USERS);
                int name = 100 + random.nextInt(NAMES + 3);
                Set<Integer> usersOfDay = users.computeIfAbsent(day, key -> new HashSet<>());
                Set<Integer> namesOfDay = names.computeIfAbsent(day, key -> new HashSet<>());
                lines.add(order(id++, day, user, name));
                if (namesOfDay.size() == NAMES && !namesOfDay.contains(name)) {
                    expected.add(lines.size() + " product");
                } else if (usersOfDay.size() == USERS && !usersOfDay.contains(user)) {
                    expected.add(lines.size() + " user_id");
                } else {
                    usersOfDay.add(user);
                    namesOfDay.add(name);
                }
            }
            assertThat(record(LIMIT, lines).rejected())
                    .map(refusal -> refusal.line() + " " + refusal.field())
                    .as("seed %d, write %d", seed, write)
                    .isEqualTo(expected);
            ledger.tick(NOW);
            if (random.nextInt(30) == 0) {
                ledger = open(random.nextInt(60_000));
            }
        }
    }

    @Test
    void aFullDayStillKnowsDuplicatesAndTakesRefundsAndTheNextDayIsFree() {
        record(LIMIT, List.of(order(1, 10, 100, 100)));
        long taken = ledger.shard()
                .read(
                        DayBooks.class,
                        books -> books.footprint(books.days().first()).total());
        Footprint full = new Footprint(Long.MAX_VALUE, Long.MAX_VALUE, taken);

        Receipt receipt = record(
                full,
                List.of(
                        order(1, 10, 100, 100),
                        order(2, 10, 100, 100),
                        "{\"type\":\"refund\",\"order_id\":1,\"timestamp\":\"2024-01-10 11:00\",\"amount\":1}",
                        "{\"order_id\":3,\"timestamp\":\"2024-01-11 11:00\",\"amount\":1}"));

        assertThat(receipt.duplicates()).isEqualTo(1);
        assertThat(receipt.accepted()).isEqualTo(2);
        assertThat(receipt.rejected()).map(Refusal::orderId).containsExactly("2");
    }

    private Ledger open(long spareBytes) {
        Projection.Factory days =
                parts -> new DayBooks(parts.derived(), ZoneOffset.UTC, () -> Catalogue.EMPTY, spareBytes);
        return new Ledger(stores, List.of(days), NOW);
    }

    private Receipt record(Footprint limit, List<String> lines) {
        byte[] body = String.join("\n", lines).getBytes(UTF_8);
        EventRules rules = new EventRules(ZoneOffset.UTC, "USD", Map.of());
        List<Submission> write = List.of(new BodyReader(body, body.length, rules, Source.LIVE, NOW).readNdjson());
        return ledger.record(write, new DayQuota(ledger.shard(), write, limit)).get(0);
    }

    private static String order(int id, int day, int user, int name) {
        return "{\"order_id\":%d,\"timestamp\":\"2024-01-%d 10:00\",\"user_id\":\"u%d\",\"product\":\"p%d\",\"amount\":1}"
                .formatted(id, day, user, name);
    }
}
