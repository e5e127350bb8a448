package io.tallyboard.core.day;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.window.Grid;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A shard's days. Memory follows the days in use, not the history: a day that is left alone is saved and closed, and is
 * opened again when it is read or a late event needs it.
 */
public final class DayBooks implements Projection {
    /** Today, yesterday and one more stay open as long as they are in use, and together take no more than one may. */
    private static final int DAYS_IN_USE = 3;

    private static final long IN_USE_BYTES = HeapShares.OF_THIS_PROCESS.days();

    private static final long IDLE_MILLIS = 10 * 60_000;
    private static final long IDLE_ROWS = 1_000_000;
    private static final long NEVER_SAVED = 0;

    private final Grid.Days calendar;
    private final Supplier<Catalogue> catalogue;
    private final DayArchive archive;
    private final long spareBytes;
    private final Backlog backlog = new Backlog();
    /** Every day that has had events, with the log position up to which it is saved. */
    private final NavigableMap<Long, Long> days;
    /** The least recently used first. */
    private final Map<Long, OpenDay> open = new LinkedHashMap<>(16, 0.75f, true);

    private long position;
    private long now;
    private boolean crowded;
    private long dayStart;
    private long dayEnd;

    /** The days that are open but not in use may take {@code spareBytes} of heap. */
    public DayBooks(Store derived, ZoneId zone, Supplier<Catalogue> catalogue, long spareBytes) {
        this.calendar = new Grid.Days(zone);
        this.catalogue = catalogue;
        this.archive = new DayArchive(derived);
        this.spareBytes = spareBytes;
        this.days = archive.savedDays();
        this.position = archive.savedThrough();
    }

    public static Projection.Factory factory(ZoneId zone, Supplier<Catalogue> catalogue) {
        long heapShare = HeapShares.OF_THIS_PROCESS.spareDays();
        return parts -> new DayBooks(
                parts.derived(), zone, catalogue, heapShare / parts.placement().count());
    }

    public Grid.Days calendar() {
        return calendar;
    }

    public Catalogue catalogue() {
        return catalogue.get();
    }

    /** The start of every day that has had events. */
    public NavigableSet<Long> days() {
        return days.navigableKeySet();
    }

    public DayFigures figures(long day) {
        return new DayFigures(open(day));
    }

    /** Of one of the {@link #days}. */
    public DaySummary summary(long day) {
        if (backlog.of(day) != null) {
            closeSpareDays();
        } else if (!open.containsKey(day)) {
            return archive.summary(day);
        }
        return open(day).summary();
    }

    /** No less than the day takes, found without opening it. */
    Footprint footprint(long day) {
        OpenDay opened = open.get(day);
        if (opened != null && opened.book.hasUsersInMemory()) {
            return opened.book.footprint();
        }
        Footprint saved = archive.footprint(day);
        Batch waiting = backlog.of(day);
        return waiting == null ? saved : saved.plus(Footprint.atMost(waiting.size(), waiting.sizeInBytes()));
    }

    /** Closes other days, but none that is {@code needed}, so that two large ones are seldom in memory together. Returns whether it now fits. */
    boolean makeRoomFor(long day, long bytes, Set<Long> needed) {
        List<DayBook> others = open.values().stream()
                .map(other -> other.book)
                .filter(book -> book.start != day)
                .toList();
        long excess = others.stream().mapToLong(DayBook::heapBytes).sum()
                + Math.min(bytes, IN_USE_BYTES)
                - IN_USE_BYTES
                - spareBytes;
        for (DayBook book : others) {
            if (excess > 0 && !needed.contains(book.start)) {
                excess -= book.heapBytes();
                saveDay(book);
                open.remove(book.start);
            }
        }
        return excess <= 0;
    }

    DayBook openForWriting(long day) {
        if (!open.containsKey(day)) {
            closeSpareDays();
        }
        return open(day);
    }

    @Override
    public long savedThrough() {
        return archive.savedThrough();
    }

    @Override
    public void apply(Chunk chunk) {
        Batch rows = chunk.rows();
        for (int from = 0; from < rows.size(); ) {
            moveToDayOf(rows.timeOf(from));
            int to = from + 1;
            while (to < rows.size() && isInCurrentDay(rows.timeOf(to))) {
                to++;
            }
            // A day that was closed after the last full save has already seen some of what a restart replays.
            if (chunk.position() >= days.computeIfAbsent(dayStart, day -> NEVER_SAVED)) {
                applyToDay(dayStart, rows, from, to);
            }
            from = to;
        }
        position = chunk.end();
    }

    @Override
    public void tick(long newNow) {
        if (now == 0) {
            // Days opened before the first tick have not been idle since 1970.
            open.values().forEach(day -> day.usedAt = newNow);
        }
        now = newNow;
        while (backlog.bytes() > spareBytes / 2) {
            closeSpareDays();
            open(backlog.fullestDay());
        }
        // A rebuild goes through a whole day with no other save.
        for (OpenDay day : open.values()) {
            if (day.book.sumsGrowthBytes() > spareBytes / 2) {
                saveDay(day.book);
            }
        }
        closeSpareDays();
    }

    @Override
    public void save(long through) {
        for (long day : backlog.days()) {
            closeSpareDays();
            open(day);
        }
        open.values().forEach(day -> saveDay(day.book));
        archive.markSavedThrough(through);
    }

    private void applyToDay(long day, Batch rows, int from, int to) {
        boolean wasOpen = open.containsKey(day);
        if (!wasOpen && crowded) {
            backlog.add(day, rows, from, to);
            return;
        }
        open(day).apply(rows, from, to);
        if (!wasOpen) {
            crowded = bytesNotInUse() > spareBytes / 2;
        }
    }

    private DayBook open(long day) {
        OpenDay opened = open.get(day);
        if (opened == null) {
            opened = new OpenDay(new DayBook(day, archive));
            Batch waiting = backlog.of(day);
            if (waiting != null) {
                opened.book.apply(waiting, 0, waiting.size());
                backlog.remove(day);
            }
            open.put(day, opened);
        }
        opened.usedAt = now;
        opened.usedAtPosition = position;
        return opened.book;
    }

    private void closeSpareDays() {
        long bytes = bytesNotInUse();
        int notInUse = open.size() - daysInUse();
        for (OpenDay day : new ArrayList<>(open.values())) {
            boolean spare = notInUse-- > 0;
            if ((spare && bytes > spareBytes) || isIdle(day)) {
                bytes -= spare ? day.book.heapBytes() : 0;
                saveDay(day.book);
                open.remove(day.book.start);
            }
        }
        crowded = bytes > spareBytes / 2;
    }

    private boolean isIdle(OpenDay day) {
        boolean large = day.book.heapBytes() > spareBytes / 2;
        return now - day.usedAt > IDLE_MILLIS || (large && position - day.usedAtPosition > IDLE_ROWS);
    }

    private long bytesNotInUse() {
        List<OpenDay> oldestFirst = new ArrayList<>(open.values());
        long bytes = 0;
        for (OpenDay day : oldestFirst.subList(0, open.size() - daysInUse())) {
            bytes += day.book.heapBytes();
        }
        return bytes;
    }

    private int daysInUse() {
        List<OpenDay> oldestFirst = new ArrayList<>(open.values());
        int most = Math.min(DAYS_IN_USE, open.size());
        long bytes = 0;
        for (int count = 0; count < most; count++) {
            bytes += oldestFirst.get(open.size() - 1 - count).book.heapBytes();
            if (count > 0 && bytes > IN_USE_BYTES) {
                return count;
            }
        }
        return most;
    }

    private void saveDay(DayBook book) {
        if (book.isUnsaved()) {
            book.save(position);
            days.put(book.start, position);
        }
    }

    private void moveToDayOf(long time) {
        if (!isInCurrentDay(time)) {
            dayStart = calendar.startOf(time);
            dayEnd = calendar.endOf(time);
        }
    }

    private boolean isInCurrentDay(long time) {
        return time >= dayStart && time < dayEnd;
    }

    private static final class OpenDay {
        final DayBook book;
        long usedAt;
        long usedAtPosition;

        OpenDay(DayBook book) {
            this.book = book;
        }
    }
}
