package io.tallyboard.core.window.live;

import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Output;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The rows that turn one bucket's stored results into what a recount found. Results that were right get none. */
final class Corrections {
    private static final int MAX_PASSES = 8;

    private Corrections() {}

    /** Unpacked rows take more memory than the window did, so past {@code rowsAtOnce} it takes some keys at a time. */
    static void between(List<Block> stored, List<Block> counted, long rowsAtOnce, Output corrections) {
        long rows = Stream.concat(stored.stream(), counted.stream())
                .mapToLong(Block::rows)
                .sum();
        int passes = (int) Math.min(MAX_PASSES, 1 + rows / rowsAtOnce);
        for (int pass = 0; pass < passes; pass++) {
            int share = pass;
            Predicate<String> keys = key -> passes == 1 || Math.floorMod(key.hashCode(), passes) == share;
            compare(Rows.latest(stored, keys), Rows.latest(counted, keys), corrections);
        }
    }

    private static void compare(List<Row> stored, List<Row> counted, Output corrections) {
        counted.removeIf(row -> row.kind() == Row.Kind.RETRACTED);
        NavigableMap<Row, Row> unmatched = new TreeMap<>(Row.ORDER);
        stored.forEach(row -> unmatched.put(row, row));
        for (Row row : counted) {
            Row old = unmatched.remove(row);
            if (old == null) {
                corrections.add(Row.Kind.FIRED, row);
            } else if (!old.figures().equals(row.figures())) {
                corrections.add(Row.Kind.REVISED, row);
            }
        }
        for (Row gone : unmatched.values()) {
            if (gone.kind() != Row.Kind.RETRACTED) {
                corrections.add(Row.Kind.RETRACTED, gone);
            }
        }
    }
}
