package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.result.Row;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import java.util.Iterator;

/** Emits windows one after another, keeping what each shares with the next. */
final class Slider {
    private final Definition definition;
    private final Schedule schedule;
    private final Panes<Pane> panes;
    private final Int2ObjectLinkedOpenHashMap<RunningTally> byKey = new Int2ObjectLinkedOpenHashMap<>();

    /** The end of the last window emitted: the panes from the next start up to here are in the running tallies. */
    private long reached = Long.MIN_VALUE;

    Slider(Definition definition, Schedule schedule, Panes<Pane> panes) {
        this.definition = definition;
        this.schedule = schedule;
        this.panes = panes;
    }

    /** Windows must come in order, and none with events may be left out. */
    void emit(long start, Row.Kind kind, Emitter emitter) {
        long end = schedule.endOf(start);
        long nextStart = schedule.starts().endOf(start);
        boolean sharesNothing = byKey.isEmpty() && nextStart >= end;
        Iterable<Pane> reaching = panes.between(Math.max(start, reached), end).values();
        reached = end;
        if (sharesNothing && schedule.panes().endOf(start) == end) {
            reaching.forEach(pane -> emitCells(pane, start, end, kind, emitter));
            return;
        }
        for (Pane pane : reaching) {
            pane.cells
                    .int2ObjectEntrySet()
                    .fastForEach(cell -> tallyOf(cell.getIntKey()).include(cell.getValue()));
        }
        Iterator<Int2ObjectMap.Entry<RunningTally>> keys =
                byKey.int2ObjectEntrySet().fastIterator();
        while (keys.hasNext()) {
            Int2ObjectMap.Entry<RunningTally> entry = keys.next();
            RunningTally tally = entry.getValue();
            emitter.emit(kind, start, end, entry.getIntKey(), tally);
            tally.evictBefore(nextStart);
            if (tally.isEmpty()) {
                keys.remove();
            }
        }
    }

    /** Adds a sample to a cell of a window that has yet to be emitted. */
    void add(Cell cell, Sample sample) {
        if (cell.paneStart >= reached) {
            cell.add(sample);
            return;
        }
        RunningTally tally = tallyOf(sample.key);
        if (cell.events() == 0) {
            tally.include(cell);
        }
        tally.add(cell, sample);
    }

    long heapBytes() {
        return byKey.values().stream().mapToLong(RunningTally::ownHeapBytes).sum();
    }

    private RunningTally tallyOf(int key) {
        RunningTally tally = byKey.get(key);
        if (tally == null) {
            tally = new RunningTally(definition);
            byKey.put(key, tally);
        }
        return tally;
    }

    private static void emitCells(Pane pane, long start, long end, Row.Kind kind, Emitter emitter) {
        pane.cells
                .int2ObjectEntrySet()
                .fastForEach(cell -> emitter.emit(kind, start, end, cell.getIntKey(), cell.getValue()));
    }
}
