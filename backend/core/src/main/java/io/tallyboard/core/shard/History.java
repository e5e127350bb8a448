package io.tallyboard.core.shard;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The events that count now, found by time: the log less its retractions and what they took back. Recounts and exports
 * read it. It is the first projection of every shard, so the others see it with the chunk they are given already in it.
 */
public final class History implements Projection {
    /** What {@link #scanPage} returns when nothing is left. */
    public static final long END = -1;

    private static final int SPAN_ROWS = 16_384;

    /** A span of large events ends sooner, since a reader may hold all of one in memory. */
    private static final long SPAN_BYTES = 4L << 20;

    private static final int MAX_REREADS = 4;
    private static final char SPANS = 's';

    private final Log log;
    private final Store derived;
    private final Retractions retractions;
    private final List<Span> spans = new ArrayList<>();
    private final EventView applying = new EventView();
    private int firstUnsavedSpan;
    private long lastSpanBytes;

    History(Log log, Store derived) {
        this.log = log;
        this.derived = derived;
        this.retractions = new Retractions(derived);
        derived.scan(Keys.of(SPANS), Keys.after(SPANS), (key, value) -> {
            spans.add(Span.fromBytes(Keys.number(key, 0), value));
            return true;
        });
        firstUnsavedSpan = Math.max(0, spans.size() - 1);
    }

    /** The position after the last row applied. */
    public long end() {
        return spans.isEmpty() ? 0 : spans.get(spans.size() - 1).end;
    }

    /** Visits the range's events in the order they were accepted. The view moves on after each call. */
    public void scan(TimeRange range, Consumer<EventView> visitor) {
        scanPage(range, 0, Long.MAX_VALUE, visitor);
    }

    /**
     * A part of {@link #scan}, for work too long to do in one go. It starts at {@code position}, 0 at first, reads about
     * {@code rows} rows, and returns the position to go on from, or {@link #END}.
     */
    public long scanPage(TimeRange range, long position, long rows, Consumer<EventView> visitor) {
        return scanPage(range, position, Long.MAX_VALUE, rows, visitor);
    }

    /** A page that leaves out the rows from {@code until} on, which is an earlier value of {@link #end}. */
    public long scanPage(TimeRange range, long position, long until, long rows, Consumer<EventView> visitor) {
        return readPage(range, position, until, Long.MAX_VALUE, rows, visitor);
    }

    /** The same, but it also ignores the edits from {@code until} on, so that all pages show one moment. */
    public long scanPageAsOf(TimeRange range, long position, long until, long rows, Consumer<EventView> visitor) {
        return readPage(range, position, until, until, rows, visitor);
    }

    private long readPage(
            TimeRange range, long position, long until, long editsUntil, long rows, Consumer<EventView> visitor) {
        List<Span> page = new ArrayList<>();
        long rowsInPage = 0;
        long next = END;
        for (Span span : spans) {
            if (span.end > position && span.start < until && range.overlaps(span)) {
                if (rowsInPage >= rows) {
                    next = span.start;
                    break;
                }
                page.add(span);
                rowsInPage += Math.max(SPAN_ROWS, span.end - span.start);
            }
        }
        read(page, range, until, editsUntil, visitor);
        return next;
    }

    /**
     * Where to end a slice of {@code range}, taken from its start, so that the slice holds about {@code rows} events. It
     * is longer where events were stored out of order, so that slice after slice does not read the same rows again.
     */
    public long sliceEnd(TimeRange range, long rows) {
        List<Span> ahead = spans.stream().filter(range::overlaps).toList();
        long[] lastTimes = ahead.stream().mapToLong(range::lastTimeOf).sorted().toArray();
        for (long finished = Math.max(1, rows / SPAN_ROWS); finished < lastTimes.length; finished *= 2) {
            long end = Math.min(range.to(), lastTimes[(int) finished - 1] + 1);
            TimeRange slice = new TimeRange(range.from(), end, range.byReceipt());
            if (ahead.stream().filter(slice::overlaps).count() <= MAX_REREADS * finished) {
                return end;
            }
        }
        return range.to();
    }

    /** Visits about {@code rows} rows as they were logged, retractions too. A chunk must start at {@code position}. */
    public void replay(long position, long rows, Consumer<Chunk> visitor) {
        log.scan(position, Math.min(end(), position + rows), chunk -> {
            visitor.accept(chunk);
            return true;
        });
    }

    /** Visits the events of the newest spans that hold late ones, a span at a time, until {@code enough} says so. */
    void scanLateSpans(Consumer<EventView> visitor, BooleanSupplier enough) {
        for (int i = spans.size() - 1; i >= 0 && !enough.getAsBoolean(); i--) {
            if (spans.get(i).hasLate) {
                read(List.of(spans.get(i)), TimeRange.ALL, Long.MAX_VALUE, Long.MAX_VALUE, visitor);
            }
        }
    }

    @Override
    public long savedThrough() {
        return end();
    }

    @Override
    public void apply(Chunk chunk) {
        if (spans.isEmpty() || end() - spans.get(spans.size() - 1).start >= SPAN_ROWS || lastSpanBytes >= SPAN_BYTES) {
            spans.add(new Span(chunk.position()));
            lastSpanBytes = 0;
        }
        lastSpanBytes += chunk.rows().sizeInBytes();
        Span span = spans.get(spans.size() - 1);
        Batch rows = chunk.rows();
        for (int row = 0; row < rows.size(); row++) {
            span.add(applying.moveTo(rows, row));
            if (applying.isRetraction()) {
                retractions.add(applying, chunk.position() + row);
            }
        }
    }

    @Override
    public void tick(long now) {
        retractions.saveIfMany();
    }

    @Override
    public void save(long position) {
        retractions.save();
        Changes changes = new Changes();
        for (Span span : spans.subList(firstUnsavedSpan, spans.size())) {
            changes.put(Keys.of(SPANS, span.start), span.toBytes());
        }
        derived.write(changes);
        firstUnsavedSpan = Math.max(0, spans.size() - 1);
    }

    private void read(List<Span> page, TimeRange range, long until, long editsUntil, Consumer<EventView> visitor) {
        if (page.isEmpty()) {
            return;
        }
        long minTime = page.stream().mapToLong(span -> span.minTime).min().orElseThrow();
        long maxTime = page.stream().mapToLong(span -> span.maxTime).max().orElseThrow();
        Predicate<EventView> replaced = retractions.among(minTime, maxTime, editsUntil);
        EventView event = new EventView();
        for (Span span : page) {
            log.scan(span.start, Math.min(span.end, until), chunk -> {
                for (int row = 0; row < chunk.rows().size(); row++) {
                    event.moveTo(chunk.rows(), row);
                    if (range.holds(event) && !event.isRetraction() && !replaced.test(event)) {
                        visitor.accept(event);
                    }
                }
                return true;
            });
        }
    }
}
