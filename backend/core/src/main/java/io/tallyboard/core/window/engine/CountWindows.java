package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Windows of so many events of a key, in order of arrival: time windows whose clock is the key's own count. */
final class CountWindows implements Operator {
    private static final int BYTES_PER_KEY = 40;

    /** One key's progress. It has a {@code whole} where windows share no events, and a {@code running} where they do. */
    private static final class Counter {
        long index;
        long untilFiring;

        @Nullable
        Tally whole;

        @Nullable
        RunningTally running;

        @Nullable
        Summary summary() {
            return whole != null ? whole : running;
        }
    }

    private final Definition definition;
    private final long count;
    private final long slide;
    private final Grid paneGrid;
    private final Emitter emitter;
    private final List<@Nullable Counter> counters = new ArrayList<>();

    CountWindows(Definition definition, Shape.Counted shape, Emitter emitter) {
        this.definition = definition;
        this.count = shape.count();
        this.slide = shape.slide();
        this.paneGrid = Schedule.even(count, slide, -count).panes();
        this.emitter = emitter;
    }

    @Override
    public Verdict add(Sample sample) {
        Counter counter = counterOf(sample.key);
        if (count > slide) {
            addToRunning(counter, sample);
        } else if (counter.untilFiring <= count) {
            if (counter.whole == null) {
                counter.whole = new Tally(definition);
            }
            counter.whole.add(sample);
        }
        if (--counter.untilFiring == 0) {
            fire(counter, sample.key);
        }
        return Verdict.TAKEN;
    }

    @Override
    public void advance(long watermark) {}

    @Override
    public long lateBefore() {
        return Long.MIN_VALUE;
    }

    @Override
    public long nextDue() {
        return Engine.DUSK;
    }

    @Override
    public void peek(long from, long to, Emitter reader) {
        forEachBegun(key -> {
            Counter counter = counterOf(key);
            Summary summary = counter.summary();
            if (summary != null && counter.index >= from && counter.index < to) {
                reader.emit(Row.Kind.OPEN, counter.index, counter.index + 1, key, summary);
            }
        });
    }

    @Override
    public void forEachUnfired(LongConsumer starts) {
        forEachBegun(key -> starts.accept(counterOf(key).index));
    }

    @Override
    public void countInto(Census census) {
        for (int key = 0; key < counters.size(); key++) {
            Counter counter = counters.get(key);
            if (counter != null) {
                countInto(census, key, counter);
            }
        }
    }

    private static void countInto(Census census, int key, Counter counter) {
        // A key is never forgotten, since its next index depends on all that came before.
        census.keys.set(key);
        census.tallies++;
        census.heapBytes += BYTES_PER_KEY;
        if (counter.whole != null) {
            counter.whole.countInto(census, key);
        }
        if (counter.running != null) {
            census.heapBytes += counter.running.ownHeapBytes();
            counter.running.cells().forEach(cell -> cell.countInto(census, key));
        }
    }

    private void addToRunning(Counter counter, Sample sample) {
        if (counter.running == null) {
            counter.running = new RunningTally(definition);
        }
        long paneStart = paneGrid.startOf((counter.index + 1) * slide - counter.untilFiring);
        Cell cell = counter.running.newestCell();
        if (cell == null || cell.paneStart != paneStart) {
            cell = new Cell(definition, paneStart);
            counter.running.include(cell);
        }
        counter.running.add(cell, sample);
    }

    private void fire(Counter counter, int key) {
        Summary summary = counter.summary();
        if (summary != null) {
            emitter.emit(Row.Kind.FIRED, counter.index, counter.index + 1, key, summary);
        }
        counter.index++;
        counter.untilFiring = slide;
        counter.whole = null;
        if (counter.running != null) {
            counter.running.evictBefore((counter.index + 1) * slide - count);
        }
    }

    /** Visits the keys with an event that no window has fired with yet. */
    private void forEachBegun(IntConsumer keys) {
        IntStream.range(0, counters.size()).filter(this::hasBegun).forEach(keys);
    }

    private boolean hasBegun(int key) {
        Counter counter = counters.get(key);
        return counter != null && counter.untilFiring < Math.min(count, slide);
    }

    private Counter counterOf(int key) {
        while (counters.size() <= key) {
            counters.add(null);
        }
        Counter counter = counters.get(key);
        if (counter == null) {
            counter = new Counter();
            counter.untilFiring = slide;
            counters.set(key, counter);
        }
        return counter;
    }
}
