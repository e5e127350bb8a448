package io.tallyboard.core.window.result;

import io.tallyboard.core.event.Money;
import io.tallyboard.core.json.InstantText;
import io.tallyboard.core.window.definition.Definition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A window's results as users see them: named values, in JSON, a table or a CSV file alike. Not thread-safe. */
public final class Columns {
    private final boolean counted;
    private final InstantText times = new InstantText();
    private final List<String> names = new ArrayList<>(List.of("key"));

    public Columns(Definition definition) {
        counted = definition.isCounted();
        names.addAll(counted ? List.of("index") : List.of("start", "end"));
        names.addAll(List.of("revision", "orders", "sales", "average", "min", "max", "buyers"));
        if (definition.top() > 0) {
            names.add("rank");
        }
        if (definition.percentiles()) {
            names.addAll(List.of("p50", "p95", "p99"));
        }
        if (definition.collect() != null) {
            names.add("collected");
        }
    }

    public List<String> names() {
        return List.copyOf(names);
    }

    /** One for each of the {@link #names}: text, a whole number, a list of texts, or null for a missing key. */
    public List<@Nullable Object> values(Row row) {
        List<@Nullable Object> values = new ArrayList<>(names.size());
        values.add(row.key().isEmpty() ? null : row.key());
        if (counted) {
            values.add(row.start());
        } else {
            values.add(times.of(row.start()));
            values.add(times.of(row.end()));
        }
        if (row.kind() != Row.Kind.RETRACTED) {
            values.add((long) row.revision());
            addFigures(row, values);
        }
        return values;
    }

    /** The row as a JSON object, to which the caller may add. */
    public Map<String, @Nullable Object> toMap(Row row) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        List<@Nullable Object> values = values(row);
        for (int i = 0; i < values.size(); i++) {
            map.put(names.get(i), values.get(i));
        }
        if (row.kind() == Row.Kind.RETRACTED) {
            map.put("retracted", true);
        } else if (row.kind() == Row.Kind.OPEN) {
            map.put("open", true);
        }
        return map;
    }

    private static void addFigures(Row row, List<@Nullable Object> values) {
        Figures figures = row.figures();
        values.add(figures.events());
        values.add(Money.format(figures.sum()));
        values.add(Money.format(Money.mean(figures.sum(), figures.events())));
        values.add(Money.format(figures.min()));
        values.add(Money.format(figures.max()));
        values.add(figures.users());
        if (row.rank() > 0) {
            values.add((long) row.rank());
        }
        Distribution distribution = figures.distribution();
        if (distribution != null) {
            for (long value : distribution.percentiles(50, 95, 99)) {
                values.add(Money.format(Math.max(figures.min(), Math.min(figures.max(), value))));
            }
        }
        Collected collected = figures.collected();
        if (collected != null) {
            values.add(collected.texts());
        }
    }
}
