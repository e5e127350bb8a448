package io.tallyboard.core.window.query;

import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.engine.Schedule;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds, for each row of one window, the result of another that contains it. */
public final class Containers {
    private Containers() {}

    /**
     * One for each row, null where there is none. Of several, it is the one that ends first. A window without keys
     * contains every key's rows.
     */
    public static List<@Nullable Row> of(List<Row> rows, WindowReader other) {
        long longestSession = other.await(false).longestSessionMillis();
        List<@Nullable Row> containers = new ArrayList<>();
        if (rows.isEmpty()) {
            return containers;
        }
        Definition definition = other.definition();
        Map<String, NavigableMap<Long, Row>> byKeyAndEnd = new HashMap<>();
        rows.forEach(row -> byKeyAndEnd.putIfAbsent(keyIn(definition, row), new TreeMap<>()));

        long first = rows.get(0).start();
        long from = definition.shape() instanceof Shape.Timed timed
                ? Schedule.of(timed).firstEndingAfter(first)
                : first - longestSession;
        other.scan(from, rows.get(rows.size() - 1).start() + 1, stretch -> {
            for (Row candidate : Rows.ranked(stretch, definition.top())) {
                NavigableMap<Long, Row> byEnd = byKeyAndEnd.get(candidate.key());
                if (byEnd != null) {
                    byEnd.putIfAbsent(candidate.end(), candidate);
                }
            }
            return true;
        });
        for (Row row : rows) {
            Map.Entry<Long, Row> found = byKeyAndEnd
                    .getOrDefault(keyIn(definition, row), new TreeMap<>())
                    .ceilingEntry(row.end());
            containers.add(found != null && found.getValue().start() <= row.start() ? found.getValue() : null);
        }
        return containers;
    }

    private static String keyIn(Definition other, Row row) {
        return other.groupBy() == null ? "" : row.key();
    }
}
