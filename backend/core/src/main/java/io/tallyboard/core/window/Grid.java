package io.tallyboard.core.window;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** Cuts time into back-to-back spans. Times are epoch milliseconds, and a span is {@code [start, end)}. */
public interface Grid {
    /** The start of the span that holds this time. */
    long startOf(long time);

    /** The end of the span that holds this time. */
    long endOf(long time);

    /** Spans of one size, one of which starts at {@code offsetMillis} after the epoch. */
    record Fixed(long sizeMillis, long offsetMillis) implements Grid {
        @Override
        public long startOf(long time) {
            return time - Math.floorMod(time - offsetMillis, sizeMillis);
        }

        @Override
        public long endOf(long time) {
            return startOf(time) + sizeMillis;
        }
    }

    /** The days of a zone's calendar, 23 and 25 hour ones included. */
    record Days(ZoneId zone) implements Grid {
        @Override
        public long startOf(long time) {
            return startOf(dateOf(time));
        }

        @Override
        public long endOf(long time) {
            return startOf(dateOf(time).plusDays(1));
        }

        public long startOf(LocalDate date) {
            return date.atStartOfDay(zone).toInstant().toEpochMilli();
        }

        public LocalDate dateOf(long time) {
            LocalDate date = LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
            // Where clocks went back across midnight, the new day has begun although the clock shows the old one again.
            return time >= startOf(date.plusDays(1)) ? date.plusDays(1) : date;
        }
    }
}
