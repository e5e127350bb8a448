package io.tallyboard.core.window.offline;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.LazyList;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Outgrown;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A window run over made-up events in the order given, with all that it emits and the event that caused each. */
public final class Evaluation {
    public static final int MAX_EVENTS = 100_000;
    public static final int MAX_FIRINGS = 200_000;

    private static final int END_OF_INPUT = -1;
    private static final long MAX_TIME = 10_000_000_000_000_000L;
    private static final Engine.Limits LIMITS =
            new Engine.Limits(Integer.MAX_VALUE, HeapShares.OF_THIS_PROCESS.trial());
    private static final long MAX_FIRED_BYTES = LIMITS.heapBytes() / 2;

    /** Stable, so the keys of one window stay in their order. */
    private static final Comparator<Row> BY_END = Comparator.comparingLong(Row::end);

    private record Firing(int after, Row row) {}

    private final Definition definition;
    private final Engine engine;
    private final Playback playback;
    private final NavigableMap<Row, Firing> standing = new TreeMap<>(Row.ORDER);
    private final List<Firing> firings = new ArrayList<>();
    private final List<Firing> retractions = new ArrayList<>();
    private long firedBytes;

    private Evaluation(Definition definition, Map<String, String> categoryByProduct) {
        this.definition = definition;
        this.engine = new Engine(definition, categoryByProduct, LIMITS);
        this.playback = new Playback(engine, definition.timing(), MAX_EVENTS);
    }

    /** The answer as JSON objects and lists. Throws {@link InvalidField} for what cannot be run. */
    public static Map<String, Object> of(Definition definition, Batch events, Map<String, String> categoryByProduct) {
        Playback.checkUsable(definition);
        if (events.size() > MAX_EVENTS) {
            throw new InvalidField("orders", "must be at most " + MAX_EVENTS + "; run more from a file");
        }
        try {
            return new Evaluation(definition, categoryByProduct).run(events);
        } catch (Outgrown | ArithmeticException tooMuch) {
            throw new InvalidField("window", "cannot be run on these orders: " + Outgrown.reasonOf(tooMuch));
        }
    }

    private Map<String, Object> run(Batch events) {
        EventView event = new EventView();
        for (int position = 0; position < events.size(); position++) {
            if (Math.abs(events.timeOf(position)) > MAX_TIME) {
                throw new InvalidField("timestamp", "is out of range in orders[" + position + "]");
            }
            playback.after(event.moveTo(events, position), engine.add(event));
            record(position);
        }
        engine.advance(Engine.DUSK);
        record(END_OF_INPUT);

        List<Row> finals = Rows.ranked(List.copyOf(standing.keySet()), definition.top());
        Map<String, Object> answer = new LinkedHashMap<>();
        answer.put("firings", shown(firings));
        answer.put("final", shown(finals.stream().map(this::withCause).toList()));
        answer.put("late", playback.late);
        answer.put("retractions", shown(retractions));
        answer.put("late_count", playback.lateCount);
        answer.put("skipped", playback.skipped);
        return answer;
    }

    private void record(int after) {
        if (engine.output().isEmpty()) {
            return;
        }
        List<Block> blocks = engine.output().takeAll();
        if (Math.max(standing.size(), firings.size())
                        + blocks.stream().mapToLong(Block::rows).sum()
                > MAX_FIRINGS) {
            throw new Outgrown("it fires more than " + MAX_FIRINGS + " times");
        }
        firedBytes += blocks.stream().mapToLong(block -> block.bytes().length).sum();
        if (firedBytes > MAX_FIRED_BYTES) {
            throw new Outgrown("its firings take more than %d MB".formatted(MAX_FIRED_BYTES >> 20));
        }
        List<Row> fired = new ArrayList<>();
        for (Row emitted : Rows.all(blocks)) {
            Firing earlier = standing.remove(emitted);
            Row row = emitted.withRevision(earlier == null ? 0 : earlier.row().revision() + 1);
            if (row.kind() == Row.Kind.RETRACTED) {
                retractions.add(new Firing(after, row));
            } else {
                standing.put(row, new Firing(after, row));
                fired.add(row);
            }
        }
        List<Row> shown = definition.top() == 0 ? fired : rankingsOf(fired);
        shown.stream().sorted(BY_END).forEach(row -> firings.add(new Firing(after, row)));
    }

    /** One key's change can move every other, so each window that fired gives its whole ranking. */
    private List<Row> rankingsOf(List<Row> fired) {
        List<Row> windows = new ArrayList<>();
        Rows.forEachStart(fired, rows -> {
            Row first = rows.get(0);
            standing
                    .tailMap(new Row(first.start(), first.end(), "", first.kind(), first.figures(), 0, 0))
                    .keySet()
                    .stream()
                    .takeWhile(row -> row.start() == first.start())
                    .forEach(windows::add);
        });
        return Rows.ranked(windows, definition.top());
    }

    private Firing withCause(Row row) {
        return new Firing(standing.ceilingEntry(row).getValue().after(), row);
    }

    private List<Map<String, @Nullable Object>> shown(List<Firing> list) {
        Columns columns = new Columns(definition);
        return LazyList.of(list.size(), i -> {
            Map<String, @Nullable Object> json = new LinkedHashMap<>();
            json.put("after", list.get(i).after());
            json.putAll(columns.toMap(list.get(i).row()));
            return json;
        });
    }
}
