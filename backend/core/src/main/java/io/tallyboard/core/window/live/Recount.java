package io.tallyboard.core.window.live;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.shard.History;
import io.tallyboard.core.shard.TimeRange;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Output;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Counts the windows that start in a range again, from the stored events, in steps of some milliseconds each.
 *
 * <p>It reads a slice of time, moves a new engine's watermark to the slice's end, and corrects the stored results of
 * the buckets that can no longer change. So it holds one slice, however long the range. If it gets as far as the live
 * watermark, its engine holds the open windows, and takes the place of the live one.
 */
final class Recount {
    /** How much one step takes on. Tests make these small. */
    record Pace(long rowsPerStep, long rowsPerSlice, long bytesPerStep) {
        static final Pace USUAL = new Pace(32_768, 262_144, 256 * 1024);

        /** About four times what a row of a slice can take. */
        private static final int HEAP_PER_ROW = 1024;

        /** The usual pace, with slices small enough for windows that have so much memory. */
        static Pace within(long heapBytes) {
            long rows = Math.max(1, Math.min(USUAL.rowsPerSlice, heapBytes / HEAP_PER_ROW));
            return new Pace(USUAL.rowsPerStep, rows, USUAL.bytesPerStep);
        }
    }

    /** What is counted: the rows of the log before {@code position}, with windows closed up to {@code watermark}. */
    record Moment(long position, long watermark) {}

    private static final int GATHERED_BYTES = 32 << 10;

    private final Definition definition;
    private final History history;
    private final WindowStore store;
    private final Reach reach;
    private final Engine engine;
    private final Pace pace;
    private final Moment moment;
    private final Grid buckets;
    private final long from;
    private final long to;

    private final Batch gathered = new Batch();
    private final Stragglers stragglers = new Stragglers();
    private final NavigableSet<Long> unsettled = new TreeSet<>();
    private final Deque<Long> settled = new ArrayDeque<>();
    private TimeRange slice;
    private long scanPosition;
    private boolean sliceClosed;

    /** No window that starts earlier can still appear, and the stored buckets before it have been noted. */
    private long frontier;

    Recount(WindowParts parts, Engine engine, Moment moment, Dirt.Range dirt) {
        this.definition = parts.definition();
        this.history = parts.history();
        this.store = parts.store();
        this.reach = parts.reach();
        this.pace = parts.pace();
        this.engine = engine;
        this.moment = moment;
        this.buckets = Output.bucketsOf(definition);

        long firstOpen = reach.firstUnexpired(moment.watermark());
        long end = buckets.endOf(reach.lastStart(dirt.last()));
        this.from = buckets.startOf(Math.min(reach.firstStart(dirt.first()), firstOpen));
        this.to = end > firstOpen ? Engine.DUSK : end;
        this.frontier = from;
        // Starting earlier shows which of the first sessions are the tails of older ones.
        this.slice = sliceFrom(from - reach.longestSessionMillis());
    }

    /** Returns whether it is finished. Corrections go to the store, which must be saved before the next step. */
    boolean step() {
        if (!settled.isEmpty()) {
            correctSome();
        } else if (scanPosition != History.END) {
            scanPosition = history.scanPage(slice, scanPosition, moment.position(), pace.rowsPerStep(), this::add);
            addGathered();
            reach.sawSession(engine.longestSessionMillis());
        } else if (!sliceClosed) {
            // Two short of the end, since the next slice's first event may touch a session that ends just then.
            sliceClosed = stragglers.advance(engine, Math.min(slice.to() - 2, moment.watermark()), pace.bytesPerStep());
            reach.sawSession(engine.longestSessionMillis());
            findSettled();
        } else if (reachesOpenWindows()
                || (frontier >= to && unsettled.headSet(to).isEmpty())) {
            return true;
        } else {
            slice = sliceFrom(slice.to());
            scanPosition = 0;
            sliceClosed = false;
        }
        return false;
    }

    boolean reachesOpenWindows() {
        return slice.to() == Long.MAX_VALUE;
    }

    Engine engine() {
        return engine;
    }

    long heapBytes() {
        return engine.heapBytes() + stragglers.heapBytes();
    }

    private TimeRange sliceFrom(long start) {
        boolean byReceipt = definition.timing().byReceipt();
        long needed = reach.expiryAround(Math.max(start, to - 1)) + 2;
        long end = history.sliceEnd(new TimeRange(start, needed, byReceipt), pace.rowsPerSlice());
        return new TimeRange(start, end - 2 >= moment.watermark() ? Long.MAX_VALUE : end, byReceipt);
    }

    private void add(EventView event) {
        long watermark = reach.watermarkOf(event);
        if (reach.alwaysCounts(event) || event.time() - 1 + definition.timing().latenessMillis() > watermark) {
            gathered.add(event);
            if (gathered.sizeInBytes() >= GATHERED_BYTES) {
                addGathered();
            }
        } else if (!reach.neverCounts(event)) {
            stragglers.add(event, watermark);
        }
    }

    /** The engine takes a batch much faster than its events one by one. */
    private void addGathered() {
        engine.addAll(gathered, (event, verdict) -> {});
        gathered.clear();
    }

    private void findSettled() {
        boolean last = sliceClosed && reachesOpenWindows();
        Set<Long> open = new HashSet<>();
        long newFrontier;
        if (last) {
            newFrontier = Long.MAX_VALUE;
        } else if (definition.shape() instanceof Shape.Timed) {
            newFrontier = reach.firstUnexpired(engine.watermark());
        } else if (sliceClosed) {
            newFrontier = buckets.startOf(Math.min(slice.to(), stragglers.earliestTime()));
            engine.forEachUnexpiredSession(start -> open.add(buckets.startOf(start)));
        } else {
            return;
        }
        store.scan(frontier, newFrontier, block -> {
            unsettled.add(block.bucket());
            return true;
        });
        frontier = Math.max(frontier, newFrontier);
        unsettled.addAll(engine.output().buckets());
        unsettled.addAll(open);
        for (long bucket : List.copyOf(unsettled.headSet(Math.max(frontier, from)))) {
            if (bucket < from) {
                // It has seen only some of this window's events.
                engine.output().take(bucket);
                unsettled.remove(bucket);
            } else if (!open.contains(bucket)) {
                settled.add(bucket);
                unsettled.remove(bucket);
            }
        }
    }

    private void correctSome() {
        Output corrections = new Output(definition, Long.MAX_VALUE);
        for (long bytes = 0; bytes < pace.bytesPerStep() && !settled.isEmpty(); ) {
            long bucket = settled.remove();
            List<Block> stored = new ArrayList<>();
            store.scan(bucket, bucket + 1, stored::add);
            long held = engine.output().heapBytes();
            Block counted = engine.output().take(bucket);
            Corrections.between(
                    stored, counted == null ? List.of() : List.of(counted), pace.rowsPerSlice(), corrections);
            bytes += held - engine.output().heapBytes();
            bytes += stored.stream().mapToLong(block -> block.bytes().length).sum();
        }
        store.add(corrections.takeAll());
    }
}
