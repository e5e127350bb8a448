package io.tallyboard.core.window.query;

import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One key's windows in a range.
 *
 * @param meanSeconds from start to end; null for count windows
 * @param meanActiveSeconds for sessions with a fixed gap: from the first event to the last
 */
public record KeySummary(
        @Nullable String key,
        long windows,
        @Nullable Double meanSeconds,
        @Nullable Double meanActiveSeconds,
        double meanEvents) {

    private static final class Totals {
        long windows;
        long millis;
        long events;
    }

    /** The first {@code limit} keys, in order, from {@code firstKey} on. */
    public static List<KeySummary> of(WindowReader window, long from, long to, String firstKey, int limit) {
        NavigableMap<String, Totals> byKey = new TreeMap<>();
        window.scan(from, to, rows -> {
            for (Row row : Rows.ranked(rows, window.definition().top())) {
                if (row.key().compareTo(firstKey) >= 0) {
                    Totals totals = byKey.computeIfAbsent(row.key(), unused -> new Totals());
                    totals.windows++;
                    totals.millis += row.end() - row.start();
                    totals.events += row.figures().events();
                }
                if (byKey.size() > limit) {
                    byKey.pollLastEntry();
                }
            }
            return true;
        });
        return byKey.entrySet().stream()
                .map(entry -> of(window.definition(), entry.getKey(), entry.getValue()))
                .toList();
    }

    private static KeySummary of(Definition definition, String key, Totals totals) {
        Double active = null;
        if (definition.shape() instanceof Shape.Session session && session.gapField() == null) {
            active = (totals.millis - totals.windows * session.gapMillis()) / 1000.0 / totals.windows;
        }
        return new KeySummary(
                key.isEmpty() ? null : key,
                totals.windows,
                definition.isCounted() ? null : totals.millis / 1000.0 / totals.windows,
                active,
                (double) totals.events / totals.windows);
    }
}
