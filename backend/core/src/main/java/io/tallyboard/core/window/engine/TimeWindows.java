package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.result.Row;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/** Tumbling and sliding windows. An event on time updates one cell, however many windows hold it. */
final class TimeWindows implements Operator {
    private final Definition definition;
    private final Schedule schedule;
    private final Grid paneGrid;
    private final long latenessMillis;
    private final boolean hasGaps;
    private final Emitter emitter;
    private final Panes<Pane> panes;
    private final Slider slider;

    /** Windows that have fired and then taken an event, by start and key: merged once, then kept up to date. */
    private final NavigableMap<Long, Int2ObjectMap<Tally>> revised = new TreeMap<>();

    private long watermark = Engine.DAWN;
    /** The next window to fire, whether or not it has events, and the watermark that closes it. */
    private long nextStart;

    private long nextClose;
    private long droppedBefore = Long.MIN_VALUE;

    TimeWindows(Definition definition, Shape.Timed shape, Emitter emitter) {
        this.definition = definition;
        this.schedule = Schedule.of(shape);
        this.paneGrid = schedule.panes();
        this.latenessMillis = definition.timing().latenessMillis();
        this.hasGaps = shape.slideMillis() > shape.sizeMillis();
        this.emitter = emitter;
        this.panes = new Panes<>(paneGrid, Pane::new);
        this.slider = new Slider(definition, schedule, panes);
        lookAhead();
    }

    @Override
    public Verdict add(Sample sample) {
        if (hasGaps && schedule.firstEndingAfter(sample.time) > sample.time) {
            return sample.time + latenessMillis <= watermark ? Verdict.LATE : Verdict.TAKEN;
        }
        if (sample.time <= watermark) {
            return addBehindWatermark(sample);
        }
        cellOf(sample).add(sample);
        return Verdict.TAKEN;
    }

    @Override
    public void advance(long newWatermark) {
        watermark = newWatermark;
        if (watermark < nextClose) {
            return;
        }
        long start = firstWithEvents(nextStart);
        for (; start != Engine.DUSK && schedule.endOf(start) - 1 <= watermark; start = nextWithEvents(start)) {
            slider.emit(start, Row.Kind.FIRED, emitter);
        }
        lookAhead();
        long firstUnexpired = firstUnexpired();
        panes.dropBefore(firstUnexpired);
        revised.headMap(firstUnexpired).clear();
        droppedBefore = Math.min(firstUnexpired, watermark - latenessMillis);
    }

    @Override
    public long lateBefore() {
        return droppedBefore;
    }

    @Override
    public long nextDue() {
        long start = firstWithEvents(nextStart);
        return start == Engine.DUSK ? Engine.DUSK : schedule.endOf(start) - 1;
    }

    @Override
    public void peek(long from, long to, Emitter reader) {
        Slider ahead = new Slider(definition, schedule, panes);
        long first = firstWithEvents(
                from <= nextStart ? nextStart : schedule.starts().endOf(from - 1));
        for (long start = first; start < Math.min(to, Engine.DUSK); start = nextWithEvents(start)) {
            ahead.emit(start, Row.Kind.OPEN, reader);
        }
    }

    @Override
    public void forEachUnfired(LongConsumer starts) {
        for (long start = firstWithEvents(nextStart); start != Engine.DUSK; start = nextWithEvents(start)) {
            starts.accept(start);
        }
    }

    @Override
    public void countInto(Census census) {
        for (Pane pane : panes.all().values()) {
            pane.cells.int2ObjectEntrySet().fastForEach(cell -> cell.getValue().countInto(census, cell.getIntKey()));
        }
        revised.values().forEach(window -> window.forEach((key, tally) -> tally.countInto(census, key)));
        census.heapBytes += slider.heapBytes();
    }

    private Verdict addBehindWatermark(Sample sample) {
        long first = schedule.firstEndingAfter(sample.time);
        long firstTaking = Math.max(first, firstUnexpired());
        if (firstTaking > sample.time) {
            return Verdict.LATE;
        }
        for (long start = firstTaking;
                start <= sample.time && start < nextStart;
                start = schedule.starts().endOf(start)) {
            Tally window = revisedWindow(start, sample.key);
            window.add(sample);
            emitter.emit(Row.Kind.REVISED, start, schedule.endOf(start), sample.key, window);
        }
        if (sample.time >= nextStart) {
            slider.add(cellOf(sample), sample);
        } else {
            cellOf(sample).add(sample);
        }
        return first == firstTaking ? Verdict.TAKEN : Verdict.PARTLY_TAKEN;
    }

    private Cell cellOf(Sample sample) {
        Int2ObjectOpenHashMap<Cell> cells = panes.at(sample.time).cells;
        Cell cell = cells.get(sample.key);
        if (cell == null) {
            cell = new Cell(definition, paneGrid.startOf(sample.time));
            cells.put(sample.key, cell);
        }
        return cell;
    }

    private Tally revisedWindow(long start, int key) {
        Int2ObjectMap<Tally> byKey = revised.computeIfAbsent(start, unused -> new Int2ObjectOpenHashMap<>());
        Tally window = byKey.get(key);
        if (window == null) {
            window = new Tally(definition);
            for (Pane pane : panes.between(start, schedule.endOf(start)).values()) {
                Cell cell = pane.cells.get(key);
                if (cell != null) {
                    window.merge(cell);
                }
            }
            byKey.put(key, window);
        }
        return window;
    }

    private void lookAhead() {
        nextStart = schedule.firstEndingAfter(watermark + 1);
        nextClose = schedule.endOf(nextStart) - 1;
    }

    private long firstUnexpired() {
        return latenessMillis == 0 ? nextStart : schedule.firstEndingAfter(watermark + 1 - latenessMillis);
    }

    private long nextWithEvents(long start) {
        return firstWithEvents(schedule.starts().endOf(start));
    }

    /** The first window from this one on that holds an event, or {@link Engine#DUSK}. */
    private long firstWithEvents(long start) {
        Long2ObjectSortedMap<Pane> ahead = panes.all().tailMap(start);
        return ahead.isEmpty() ? Engine.DUSK : Math.max(start, schedule.firstEndingAfter(ahead.firstLongKey()));
    }
}
