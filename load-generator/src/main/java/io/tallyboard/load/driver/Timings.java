package io.tallyboard.load.driver;

import io.tallyboard.load.driver.Report.Percentiles;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** How long orders took, from when they were due. Each order is a sample, whatever the size of its batch. */
final class Timings {
    private final Histogram micros = new Histogram(3);

    synchronized void record(long dueNanos, long doneNanos, int orders) {
        if (orders > 0) {
            micros.recordValueWithCount(Math.max(0, doneNanos - dueNanos) / 1000, orders);
        }
    }

    /** Null when nothing was timed. */
    synchronized @Nullable Percentiles percentiles() {
        if (micros.getTotalCount() == 0) {
            return null;
        }
        return new Percentiles(micros.getTotalCount(), millis(50), millis(90), millis(99), millis(99.9), millis(100));
    }

    private double millis(double percentile) {
        return micros.getValueAtPercentile(percentile) / 1000.0;
    }
}
