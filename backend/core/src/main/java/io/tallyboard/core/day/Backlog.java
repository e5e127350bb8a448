package io.tallyboard.core.day;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows that wait for their day to be opened. When memory is short and events come scattered over many days, each day is
 * then loaded once for thousands of rows, and not once for each.
 */
final class Backlog {
    private final Map<Long, Batch> byDay = new HashMap<>();
    private final EventView event = new EventView();
    private long bytes;

    void add(long day, Batch rows, int from, int to) {
        Batch waiting = byDay.computeIfAbsent(day, start -> new Batch());
        bytes -= waiting.sizeInBytes();
        for (int row = from; row < to; row++) {
            waiting.add(event.moveTo(rows, row));
        }
        bytes += waiting.sizeInBytes();
    }

    @Nullable
    Batch of(long day) {
        return byDay.get(day);
    }

    void remove(long day) {
        Batch removed = byDay.remove(day);
        bytes -= removed == null ? 0 : removed.sizeInBytes();
    }

    long bytes() {
        return bytes;
    }

    List<Long> days() {
        return List.copyOf(byDay.keySet());
    }

    long fullestDay() {
        return Collections.max(byDay.entrySet(), Map.Entry.comparingByValue(Comparator.comparingInt(Batch::size)))
                .getKey();
    }
}
