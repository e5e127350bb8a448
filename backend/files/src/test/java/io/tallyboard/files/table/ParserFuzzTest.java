package io.tallyboard.files.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.event.Source;
import io.tallyboard.files.value.DateColumn;
import io.tallyboard.files.value.DateOrder;
import io.tallyboard.files.value.NumberColumn;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Mutates real values at random. Run it for longer with {@code -Dfuzz.rounds=N -Dfuzz.seed=N}. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParserFuzzTest {
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 100_000);
    private static final String ALPHABET = "0011223456789999 -+/.,:()[]'’eETZamp$€−年月日时分秒１．\u00A0\u0000\uD83D";
    private static final List<String> DATES = List.of(
            "2024-03-15T14:05:09.123+05:30",
            "3/15/24 2:05 p.m.",
            "Fri Mar 15 14:05:09 PDT 2024",
            "45366.351",
            "20240315140509",
            "1710511509123",
            "2024年3月15日14时05分09秒",
            "15-Mar-24",
            "01.02.2024",
            "0.5");
    private static final List<String> TIMES = List.of("14:05", "2 PM", "0.5", "1405", "1.5E-2");
    private static final List<String> NUMBERS =
            List.of("1,234.50", "1 234,50 €", "($1,000)", "1.25E+3", "12,-", ".5", "$ -", "9".repeat(99), "1.234.567");

    private final Random random = new Random(SEED);
    private final Cells row = new Cells();

    @Test
    void aDateIsReadOrRefusedWhateverItHolds() {
        List<DateColumn> columns = Stream.of(null, DateOrder.DMY, DateOrder.YMD)
                .map(order -> new DateColumn(0, 1, "date", ZoneId.of("America/Sao_Paulo"), order))
                .toList();
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            fill(mutated(DATES), random.nextInt(4) == 0 ? mutated(TIMES) : "");
            DateColumn column = columns.get(round % columns.size());
            read += !row.isEmpty(0) && survives(() -> column.read(row)) ? 1 : 0;
        }
        assertThat(read).isBetween(ROUNDS / 20, ROUNDS * 19 / 20);
    }

    @Test
    void aNumberIsReadOrRefusedWhateverItHolds() {
        NumberColumn column = new NumberColumn("amount", 0, "amount", null);
        NumberField target = new EventDraft(EventRules.CHECKED_BEFORE, Source.IMPORT, 0).basket.whole.amount;
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            fill(mutated(NUMBERS), "");
            boolean survived = survives(() -> {
                if (column.read(row)) {
                    assertThat(column.value().signum() < 0).isEqualTo(column.isNegative());
                    column.copyTo(target);
                }
            });
            read += survived ? 1 : 0;
        }
        assertThat(read).isBetween(ROUNDS / 20, ROUNDS * 19 / 20);
    }

    /** False for a refusal. Anything else that is thrown fails the test. */
    private boolean survives(Runnable parse) {
        try {
            parse.run();
            return true;
        } catch (InvalidField refused) {
            return false;
        } catch (RuntimeException | AssertionError crash) {
            throw new AssertionError("seed " + SEED + ": " + row.texts(), crash);
        }
    }

    private void fill(String first, String second) {
        row.begin(1);
        row.add(first, random.nextInt(10) == 0, false);
        row.add(second, false, false);
    }

    private String mutated(List<String> samples) {
        StringBuilder text = new StringBuilder(samples.get(random.nextInt(samples.size())));
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(3));
            String symbol = String.valueOf(ALPHABET.charAt(random.nextInt(ALPHABET.length())));
            switch (random.nextInt(10)) {
                case 0 -> text.insert(from, symbol.repeat(random.nextInt(110)));
                case 1 -> text.insert(from, samples.get(random.nextInt(samples.size())));
                case 2 -> text.setLength(from);
                case 3, 4 -> text.delete(from, to);
                default -> text.replace(from, to, symbol);
            }
        }
        return text.toString();
    }
}
