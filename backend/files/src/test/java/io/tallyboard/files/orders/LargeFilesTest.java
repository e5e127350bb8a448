package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Money;
import io.tallyboard.files.group.Sequence;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** Files of many blocks and pages, in the heap and on disk, against a naive recount. */
class LargeFilesTest {
    private static final int ROWS = 40_000;
    private static final long SEED = 11;
    private static final long ALL_ON_DISK = 0;
    private static final long PART_ON_DISK = 2 << 20;
    private static final long ALL_IN_HEAP = 64 << 20;

    private record Order(String id, long time, long amount) {
        Order plus(Order laterRow) {
            return new Order(id, time, amount + laterRow.amount);
        }
    }

    private final Random random = new Random(SEED);

    @Test
    void scatteredRowsMeet() {
        check(row -> random.nextInt(ROWS / 3), 1_000_000);
    }

    @Test
    void ordersOfOneRowAreOnlySorted() {
        check(row -> row, 1_000_000);
    }

    @Test
    void ordersAtOneTimeKeepTheirLines() {
        check(row -> row, 3);
        check(row -> row / 2, 3);
    }

    @Test
    void theOnlyRepeatMayBeTheLastRow() {
        check(row -> row % (ROWS - 1), 1_000_000);
    }

    @Test
    void jsonKeepsItsOrderAndLineNumbersFromPartToPart() {
        List<String> records = new ArrayList<>();
        List<String> amounts = new ArrayList<>();
        List<String> refused = new ArrayList<>();
        for (int line = 1; line <= ROWS; line++) {
            boolean bad = random.nextInt(1_000) == 0;
            // Now and then a line is longer than a part.
            String padding = " ".repeat(line % 15_000 == 0 ? 600_000 : random.nextInt(50));
            records.add("{\"type\":\"order\",\"order_id\":\"o%d\",%s\"timestamp\":1700000000,\"amount\":%d}"
                    .formatted(line, padding, bad ? -1 : line));
            (bad ? refused : amounts).add(bad ? line + " amount" : "o" + line + " " + line + ".00");
        }

        for (String file : List.of(String.join("\n", records), "[" + String.join(",\n", records) + "]")) {
            Read read = Read.text(file);
            assertThat(read.amounts()).as("seed %d", SEED).isEqualTo(amounts);
            assertThat(read.refused()).as("seed %d", SEED).isEqualTo(refused);
        }
    }

    private void check(IntUnaryOperator orderOfRow, int seconds) {
        StringBuilder text = new StringBuilder("order id,timestamp,product,amount\n");
        Map<String, Order> orders = new LinkedHashMap<>();
        for (int row = 0; row < ROWS; row++) {
            String id = "o" + orderOfRow.applyAsInt(row);
            long second = 1_700_000_000L + random.nextInt(seconds);
            long amount = random.nextInt(1_000);
            orders.merge(id, new Order(id, second * 1000, amount * Money.ONE), Order::plus);
            text.append(id + "," + second + "," + "p".repeat(random.nextInt(100)) + "," + amount + "\n");
        }
        List<Order> asWritten = List.copyOf(orders.values());
        List<Order> byTime = new ArrayList<>(asWritten);
        byTime.sort(Comparator.comparingLong(Order::time));

        byte[] file = text.toString().getBytes(UTF_8);
        for (long heapBytes : List.of(ALL_ON_DISK, PART_ON_DISK, ALL_IN_HEAP)) {
            String what = "seed " + SEED + ", " + heapBytes + " bytes of heap";
            assertThat(read(file, heapBytes, Sequence.BY_TIME)).as(what).isEqualTo(byTime);
            assertThat(read(file, heapBytes, Sequence.AS_WRITTEN)).as(what).isEqualTo(asWritten);
        }
    }

    private static List<Order> read(byte[] file, long heapBytes, Sequence sequence) {
        return Read.bytes(file, Read.inUtc().map("amount=amount").heapBytes(heapBytes), null, sequence)
                .events()
                .stream()
                .map(event -> new Order(event.orderId(), event.time(), event.amount()))
                .toList();
    }
}
