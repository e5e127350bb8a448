package io.tallyboard.core.window.live;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.definition.Timing;
import io.tallyboard.core.window.engine.Schedule;
import org.jspecify.annotations.Nullable;

/** How far an event's effect can reach: exactly for windows on a schedule, and by the longest so far for sessions. */
final class Reach {
    private final Timing timing;
    private final @Nullable Schedule schedule;
    private long longestSessionMillis;

    Reach(Definition definition, long longestSessionMillis) {
        this.timing = definition.timing();
        this.schedule = definition.shape() instanceof Shape.Timed timed ? Schedule.of(timed) : null;
        this.longestSessionMillis = longestSessionMillis;
    }

    long longestSessionMillis() {
        return longestSessionMillis;
    }

    void sawSession(long millis) {
        longestSessionMillis = Math.max(longestSessionMillis, millis);
    }

    /** No window that starts earlier is changed by an event at this time. */
    long firstStart(long time) {
        return schedule == null ? time - longestSessionMillis : schedule.firstEndingAfter(time);
    }

    /** Nor one that starts later. Taking an event out can split a session, and make a start anywhere in it. */
    long lastStart(long time) {
        return time + longestSessionMillis;
    }

    /** No window that starts earlier is still held under this watermark. */
    long firstUnexpired(long watermark) {
        return firstStart(watermark + 1 - timing.latenessMillis());
    }

    /** A watermark under which the windows that hold this time should all have expired. */
    long expiryAround(long time) {
        return expiry(time, 2 * longestSessionMillis);
    }

    /** The watermark under which an event at this time is late, unless it merges into a session. */
    long expiry(long time, long gapMillis) {
        long end = time + gapMillis;
        if (schedule != null) {
            end = Math.max(time + 1, schedule.endOf(schedule.starts().startOf(time)));
        }
        return end - 1 + timing.latenessMillis();
    }

    /** The watermark that an event is judged by. It follows from the event alone, so nothing can change it. */
    long watermarkOf(EventView event) {
        return timing.watermarkAt(event.receivedAt());
    }

    /** Whether it counts however late it comes. Imports and edits are corrections, and do under every policy. */
    boolean alwaysCounts(EventView event) {
        return timing.late() == Timing.LatePolicy.RECOMPUTE || event.source() == Source.IMPORT || event.isEdit();
    }

    /** Whether it is so late that no window can take it. */
    boolean neverCounts(EventView event) {
        return !alwaysCounts(event) && expiryAround(event.time()) <= watermarkOf(event);
    }
}
