package io.tallyboard.core.shop;

import static io.tallyboard.core.shop.Calls.returned;
import static io.tallyboard.core.shop.Calls.shopify;
import static io.tallyboard.core.shop.Calls.shopifyLine;
import static io.tallyboard.core.shop.Calls.shopifyOrder;
import static io.tallyboard.core.shop.Calls.shopifyRefund;
import static io.tallyboard.core.shop.Calls.woo;
import static io.tallyboard.core.shop.Calls.wooRefund;
import static io.tallyboard.core.shop.Calls.zoned;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.shop.Books.Call;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Every order and repetition of one order's deliveries gives the same totals, day by day. */
class AnyOrderTest {
    private static final int STORIES = 60;
    private static final List<String> STATUSES =
            List.of("pending", "failed", "on-hold", "processing", "completed", "cancelled", "refunded");

    /** An order's deliveries as they were sent, and what a bookkeeper who saw them in that order would write. */
    private record Story(List<Call> calls, int goods, Map<Integer, String> refundsByDay) {}

    private static final class Bookkeeper {
        final Map<Integer, String> refundsByDay = new TreeMap<>();
        int taken;

        void takeBack(int day, int claimed, int goods) {
            int amount = Math.min(claimed, goods - taken);
            if (amount > 0) {
                refundsByDay.put(day, amount + ".00");
                taken += amount;
            }
        }
    }

    @Test
    void shopifyMatchesTheBookkeeper() {
        checkAgainstBookkeeper(AnyOrderTest::shopifyStory);
    }

    @Test
    void wooCommerceMatchesTheBookkeeper() {
        checkAgainstBookkeeper(AnyOrderTest::wooStory);
    }

    /** Statuses that jump about, refunds that come and go, edits, and changes within one second: all 120 orders. */
    @Test
    void everyPermutationOfAnyDeliveriesAgrees() {
        for (long seed = 0; seed < 20; seed++) {
            Random random = new Random(seed);
            List<Call> calls = new ArrayList<>();
            for (int i = 0; i < 5; i++) {
                String[] refunds = random.ints(random.nextInt(3), 1, 4)
                        .distinct()
                        .mapToObj(id -> wooRefund(id, id * 25 + ".00"))
                        .toArray(String[]::new);
                String status = STATUSES.get(random.nextInt(STATUSES.size()));
                calls.add(
                        woo(1, status, random.nextInt(3), 2 + random.nextInt(4), random.nextInt(120) + ".00", refunds));
            }
            Books inOrder = Books.after(calls.toArray(Call[]::new));
            for (List<Call> permutation : permutations(calls)) {
                Books books = Books.after(permutation.toArray(Call[]::new));
                assertThat(books.salesByDay()).as("seed %d", seed).isEqualTo(inOrder.salesByDay());
                assertThat(books.refundsByDay()).as("seed %d", seed).isEqualTo(inOrder.refundsByDay());
                assertThat(books.net()).as("seed %d", seed).doesNotStartWith("-");
            }
        }
    }

    private static void checkAgainstBookkeeper(Function<Random, Story> stories) {
        for (long seed = 0; seed < STORIES; seed++) {
            Random random = new Random(seed);
            Story story = stories.apply(random);
            for (int shuffle = 0; shuffle < 5; shuffle++) {
                Books books = deliverInAnyOrder(story.calls(), random);
                assertThat(books.orders()).as("seed %d", seed).hasSize(1);
                assertThat(books.salesByDay()).as("seed %d", seed).isEqualTo(Map.of(1, story.goods() + ".00"));
                assertThat(books.refundsByDay()).as("seed %d", seed).isEqualTo(story.refundsByDay());
                for (Call again : story.calls()) {
                    assertThat(books.take(again).accepted()).as("seed %d", seed).isZero();
                }
            }
        }
    }

    private static Books deliverInAnyOrder(List<Call> calls, Random random) {
        List<Call> repeated = new ArrayList<>();
        calls.forEach(call -> repeated.addAll(Collections.nCopies(1 + random.nextInt(3), call)));
        Collections.shuffle(repeated, random);
        Books books = new Books();
        for (Call call : repeated) {
            assertThat(books.take(call).rejected()).isEmpty();
            if (random.nextInt(10) == 0) {
                books.restart();
            }
        }
        return books;
    }

    /** An order, perhaps an edit, then refunds, with perhaps a cancellation among them. */
    private static Story shopifyStory(Random random) {
        int price = 1 + random.nextInt(50);
        String tea = shopifyLine(1, "Tea", 6, price + ".00", "");
        List<Call> calls = new ArrayList<>();
        calls.add(shopify("orders/create", shopifyOrder(1, tea, "")));
        calls.add(shopify("orders/paid", shopifyOrder(1, tea, "")));
        boolean edited = random.nextBoolean();
        String lines = edited ? tea + "," + shopifyLine(2, "Mug", 1, "8.00", "") : tea;
        int goods = 6 * price + (edited ? 8 : 0);
        calls.add(shopify("orders/updated", shopifyOrder(1, lines, "")));

        Bookkeeper bookkeeper = new Bookkeeper();
        List<String> refunds = new ArrayList<>();
        String cancelled = "";
        for (int day = 2, lastDay = 1 + random.nextInt(5); day <= lastDay; day++) {
            if (cancelled.isEmpty() && random.nextInt(4) == 0) {
                cancelled = ",'cancelled_at':'" + zoned(day) + "'";
                bookkeeper.takeBack(day, goods, goods);
            } else {
                int claimed = random.nextBoolean() ? price : 1 + random.nextInt(goods + 20);
                String content = claimed == price
                        ? returned(tea, 1, price + ".00", "1.00")
                        : ",'order_adjustments':[{'kind':'refund_discrepancy','amount':'-" + claimed + "'}]";
                refunds.add(shopifyRefund(day, day, content));
                calls.add(shopify("refunds/create", shopifyRefund(day, day, content)));
                bookkeeper.takeBack(day, claimed, goods);
            }
            String more = cancelled + ",'refunds':[" + String.join(",", refunds) + "]";
            calls.add(shopify("orders/updated", shopifyOrder(day, lines, more)));
        }
        return new Story(calls, goods, bookkeeper.refundsByDay);
    }

    /** A payment, an edit, then refunds, notes that change nothing, and perhaps an end. */
    private static Story wooStory(Random random) {
        int goods = 1 + random.nextInt(200);
        List<Call> calls = new ArrayList<>();
        calls.add(woo(1, random.nextBoolean() ? "pending" : "failed", 0, 1, "50.00"));
        calls.add(woo(1, "processing", 1, 1, "50.00"));
        calls.add(woo(1, "completed", 1, 2, goods + ".00"));

        Bookkeeper bookkeeper = new Bookkeeper();
        List<String> refunds = new ArrayList<>();
        String status = "completed";
        for (int day = 3, lastDay = 2 + random.nextInt(6); day <= lastDay; day++) {
            int step = random.nextInt(4);
            if (step == 0) {
                status = random.nextBoolean() ? "cancelled" : "refunded";
                bookkeeper.takeBack(day, goods, goods);
            } else if (step > 1) {
                int claimed = 1 + random.nextInt(goods + 15);
                refunds.add(0, wooRefund(day, claimed + ".00"));
                bookkeeper.takeBack(day, claimed, goods);
            }
            calls.add(woo(1, status, 1, day, goods + ".00", refunds.toArray(String[]::new)));
        }
        return new Story(calls, goods, bookkeeper.refundsByDay);
    }

    private static List<List<Call>> permutations(List<Call> calls) {
        if (calls.isEmpty()) {
            return List.of(List.of());
        }
        List<List<Call>> all = new ArrayList<>();
        for (List<Call> shorter : permutations(calls.subList(1, calls.size()))) {
            for (int at = 0; at <= shorter.size(); at++) {
                List<Call> longer = new ArrayList<>(shorter);
                longer.add(at, calls.get(0));
                all.add(longer);
            }
        }
        return all;
    }
}
