package io.tallyboard.load.driver;

/**
 * When each batch is due, in nanoseconds from the start of the run. It never looks at how the server is doing: a sender
 * that waited for answers would slow down with the server, and leave a stall out of its own timings.
 */
final class Schedule {
    /** A long gap between batches is crossed in steps, so that it cannot jump over a change of rate. */
    private static final double STEPS = 1000;

    private final Plan plan;
    private final double endNanos;
    private double dueNanos;

    Schedule(Plan plan) {
        this.plan = plan;
        this.endNanos = (double) plan.duration().toNanos();
    }

    long dueNanos() {
        return Math.round(dueNanos);
    }

    boolean hasNext() {
        // Half a microsecond absorbs the rounding of many small steps.
        return dueNanos < endNanos - 500;
    }

    void advance() {
        double owed = plan.batch();
        while (owed > 1e-9 && dueNanos < endNanos) {
            double ordersPerNano = plan.rate() * plan.scenario().rateFactor(dueNanos / endNanos) / 1e9;
            double step = Math.min(owed / ordersPerNano, endNanos / STEPS);
            owed -= step * ordersPerNano;
            dueNanos += step;
        }
    }

    /** Skips to the end, and says how many events that leaves unsent. */
    long abandon() {
        long unsent = 0;
        while (hasNext()) {
            unsent += plan.batch();
            advance();
        }
        return unsent;
    }
}
