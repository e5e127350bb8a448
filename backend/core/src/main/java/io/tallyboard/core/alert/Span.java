package io.tallyboard.core.alert;

import java.time.Instant;
import java.time.ZoneId;

/** The minutes {@code [from, to)}, counted from the epoch. */
record Span(long from, long to) {
    long minutes() {
        return to - from;
    }

    /** The same clock times on an earlier day. Where the clocks changed, that is a longer or a shorter span. */
    Span daysEarlier(int days, ZoneId zone) {
        long start = daysEarlier(from, days, zone);
        return new Span(start, Math.max(daysEarlier(to, days, zone), start + (minutes() + 1) / 2));
    }

    Sample in(OrderHistory history) {
        return new Sample((double) history.orders(from, to), (double) minutes());
    }

    private static long daysEarlier(long minute, int days, ZoneId zone) {
        return Instant.ofEpochSecond(minute * 60).atZone(zone).minusDays(days).toEpochSecond() / 60;
    }
}
