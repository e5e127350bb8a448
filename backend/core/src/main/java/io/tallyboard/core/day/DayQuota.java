package io.tallyboard.core.day;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Quota;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.window.Grid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each day small enough for the heap, through one write to the ledger. Nearly always the day has room even if
 * everything in the write is new to it, and then an event costs two comparisons. Otherwise each is looked up.
 */
public final class DayQuota implements Quota {
    private final Shard shard;
    private final List<Submission> submissions;
    private final Footprint limit;
    private final Grid.Days calendar;
    private final Footprint mostOfAll;
    private final long packedBytes;
    private final Footprint mostUnapplied;
    private final Runnable catchUp;
    private final Map<Long, Quota> byDay = new HashMap<>();
    private @Nullable Map<Long, Footprint> mostByDay;

    private long dayStart;
    private long dayEnd;
    private Quota ofDay = NONE;

    public DayQuota(Shard shard, List<Submission> submissions, Footprint limit) {
        this(shard, submissions, limit, List.of(), () -> {});
    }

    /** For a write that follows some which the shard has yet to apply. {@code catchUp} has it apply them. */
    public DayQuota(
            Shard shard, List<Submission> submissions, Footprint limit, List<Submission> unapplied, Runnable catchUp) {
        this.catchUp = catchUp;
        this.mostUnapplied = mostOf(unapplied);
        this.shard = shard;
        this.submissions = submissions;
        this.limit = limit;
        this.calendar = shard.projection(DayBooks.class).calendar();
        this.packedBytes = submissions.stream()
                .mapToLong(submission -> submission.events().sizeInBytes())
                .sum();
        this.mostOfAll = mostOf(submissions);
    }

    private static Footprint mostOf(List<Submission> submissions) {
        long events = 0;
        long bytes = 0;
        for (Submission submission : submissions) {
            events += submission.events().size();
            bytes += submission.events().sizeInBytes();
        }
        return Footprint.atMost(events, bytes);
    }

    @Override
    public void claim(EventView event, long time) {
        if (time < dayStart || time >= dayEnd) {
            dayStart = calendar.startOf(time);
            dayEnd = calendar.endOf(time);
            ofDay = byDay.computeIfAbsent(dayStart, this::quotaOf);
        }
        ofDay.claim(event, time);
    }

    private Quota quotaOf(long day) {
        Footprint before = footprintOf(day);
        // A day grows by up to twice what its events take packed.
        long after = before.total() + 2 * packedBytes;
        if (after > limit.total() / 2) {
            shard.read(DayBooks.class, books -> books.makeRoomFor(day, after, byDay.keySet()));
        }
        if (before.plus(mostUnapplied).plus(mostOfAll).isWithin(limit)) {
            return NONE;
        }
        catchUp.run();
        Footprint used = footprintOf(day);
        if (used.plus(mostOfAll).isWithin(limit) || used.plus(mostOn(day)).isWithin(limit)) {
            return NONE;
        }
        // What waits for a closed day counts at its very most. Opening the day shows what it really takes.
        Footprint opened =
                shard.read(DayBooks.class, books -> books.openForWriting(day).footprint());
        if (opened.plus(mostOn(day)).isWithin(limit)) {
            return NONE;
        }
        CrowdedDay crowded = new CrowdedDay(limit);
        return (event, time) -> shard.read(DayBooks.class, books -> crowded.claim(event, books.openForWriting(day)));
    }

    private Footprint footprintOf(long day) {
        return shard.read(DayBooks.class, books -> books.footprint(day));
    }

    /** An edit may be booked on a day that it does not name, so a day that none names gets the loose bound. */
    private Footprint mostOn(long day) {
        if (mostByDay == null) {
            mostByDay = new HashMap<>();
            for (Submission submission : submissions) {
                addByDay(submission.events(), mostByDay);
            }
        }
        return mostByDay.getOrDefault(day, mostOfAll);
    }

    private void addByDay(Batch events, Map<Long, Footprint> sums) {
        EventView event = new EventView();
        for (int row = 0; row < events.size(); ) {
            long start = calendar.startOf(events.timeOf(row));
            long end = calendar.endOf(start);
            int first = row;
            long lines = 0;
            long bytes = 0;
            for (; row < events.size() && events.timeOf(row) >= start && events.timeOf(row) < end; row++) {
                bytes += event.moveTo(events, row).sizeInBytes();
                for (LineView line = event.lines(); line.next(); ) {
                    lines++;
                }
            }
            sums.merge(start, Footprint.atMost(row - first, lines, bytes), Footprint::plus);
        }
    }
}
