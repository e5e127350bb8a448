package io.tallyboard.server.live;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** How long events took over the last 30 minutes. */
final class RecentLatency {
    /** Null where no event was timed. */
    record Percentiles(
            @JsonProperty("p50_ms") @Nullable Double p50,
            @JsonProperty("p99_ms") @Nullable Double p99) {}

    private static final int MINUTES = 30;
    private static final int DIGITS = 2;

    private final Panes<Histogram> minutes =
            new Panes<>(new Grid.Fixed(Minutes.MILLIS, 0), () -> new Histogram(DIGITS));
    /** The sum of the minutes, kept so that a push need not add them up. */
    private final Histogram window = new Histogram(DIGITS);

    synchronized void record(long now, long micros, long events) {
        expire(now);
        // The clock may have been set back since the events were received.
        long value = Math.max(0, micros);
        minutes.at(now).recordValueWithCount(value, events);
        window.recordValueWithCount(value, events);
    }

    synchronized Percentiles percentiles(long now) {
        expire(now);
        if (window.getTotalCount() == 0) {
            return new Percentiles(null, null);
        }
        return new Percentiles(millisAt(50), millisAt(99));
    }

    private double millisAt(double percentile) {
        return Math.ceil(window.getValueAtPercentile(percentile) / 100.0) / 10;
    }

    private void expire(long now) {
        long oldestKept = Minutes.startOf(now) - (MINUTES - 1) * Minutes.MILLIS;
        if (!minutes.all().isEmpty() && minutes.all().firstLongKey() < oldestKept) {
            minutes.between(Long.MIN_VALUE, oldestKept).values().forEach(window::subtract);
            minutes.dropBefore(oldestKept);
        }
    }
}
