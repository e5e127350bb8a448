package io.tallyboard.core.shard;

import io.tallyboard.core.event.EventView;

/** The events of {@code [from, to)}, by their own time or by their time of receipt. */
public record TimeRange(long from, long to, boolean byReceipt) {
    public static final TimeRange ALL = ofEventTime(Long.MIN_VALUE, Long.MAX_VALUE);

    public static TimeRange ofEventTime(long from, long to) {
        return new TimeRange(from, to, false);
    }

    boolean holds(EventView event) {
        long time = byReceipt ? event.receivedAt() : event.time();
        return time >= from && time < to;
    }

    long lastTimeOf(Span span) {
        return byReceipt ? span.maxReceivedAt : span.maxTime;
    }

    boolean overlaps(Span span) {
        if (byReceipt) {
            return span.minReceivedAt < to && span.maxReceivedAt >= from;
        }
        return span.minTime < to && span.maxTime >= from;
    }
}
