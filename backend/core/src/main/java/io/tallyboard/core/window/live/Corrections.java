package io.tallyboard.core.window.live;

import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Output;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The rows that turn one bucket's stored results into what a recount found. Results that were right get none. */
final class Corrections {
    private Corrections() {}

    static void between(List<Block> stored, List<Block> counted, Output corrections) {
        NavigableMap<Row, Row> unmatched = new TreeMap<>(Row.ORDER);
        Rows.latest(stored).forEach(row -> unmatched.put(row, row));
        for (Row row : Rows.standing(counted)) {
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
