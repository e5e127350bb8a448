package io.tallyboard.core.alert;

import java.util.ArrayList;
import java.util.List;

/**
 * What a window of time should hold, by two witnesses: the <em>baseline</em>, a stretch shortly before it, and the same
 * clock time on the last seven days. Each knows what the other does not: that today is Black Friday, or that the shop
 * always closes at five.
 */
final class Expectation {
    private static final int WEEK = 7;

    /** With no earlier day to show the daily curve, a longer window would take the night for an outage. */
    private static final int LONGEST_WINDOW_UNAIDED = 30;

    static final int SHORTEST_BASELINE = 5;

    /** With no earlier day, the last hours stand in for the usual. */
    private static final int LAST_HOURS_MINUTES = 360;

    /** One day is a noisy witness, so last week overrules the other days only where it had under half their orders. */
    private static final double LAST_WEEK_MARGIN = 2;

    private final OrderHistory history;
    private final Span window;
    private final Span baseline;

    /** The window on each earlier day that the history reaches, from yesterday on. */
    private final List<Sample> sameTime = new ArrayList<>();

    Expectation(OrderHistory history, Span window, Span baseline) {
        this.history = history;
        this.window = window;
        this.baseline = baseline;
        for (int days = 1; days <= WEEK; days++) {
            Span earlier = window.daysEarlier(days, history.zone());
            if (earlier.from() < history.firstMinute()) {
                break;
            }
            sameTime.add(earlier.in(history));
        }
    }

    boolean isFounded() {
        return baseline.minutes() >= SHORTEST_BASELINE
                && (!sameTime.isEmpty() || window.minutes() <= LONGEST_WINDOW_UNAIDED);
    }

    Sample recent() {
        return baseline.in(history);
    }

    /** The window on a busy one of the earlier days, or on yesterday or this weekday last week if busier. */
    Sample usualAtMost() {
        if (sameTime.isEmpty()) {
            return lastHours();
        }
        double busyDay =
                Math.max(sortedRates()[sameTime.size() * 3 / 4], sameTime.get(0).rate());
        return overEarlierDays(hasLastWeek() ? Math.max(busyDay, lastWeek().rate()) : busyDay);
    }

    /** The window on the median earlier day, or on this weekday last week if that was much quieter. */
    Sample usualAtLeast() {
        if (sameTime.isEmpty()) {
            return lastHours();
        }
        double median = sortedRates()[(sameTime.size() - 1) / 2];
        return overEarlierDays(
                hasLastWeek() ? Math.min(median, LAST_WEEK_MARGIN * lastWeek().rate()) : median);
    }

    /** The window's orders a minute, if today goes on at its recent level and follows the earlier days' curve. */
    double forecastRate() {
        double recentRate = recent().rate();
        if (sameTime.isEmpty()) {
            return recentRate;
        }
        double bend = bend(1, sameTime.size());
        if (hasLastWeek()) {
            bend = Math.min(bend, LAST_WEEK_MARGIN * bend(WEEK, WEEK));
        }
        // The bend is a ratio of two noisy counts, so it may not lead outside what the two witnesses say.
        double usualRate = usualAtLeast().rate();
        return Math.max(Math.min(recentRate, usualRate), Math.min(recentRate * bend, Math.max(recentRate, usualRate)));
    }

    /** How the rate changed from the baseline to the window, so many days back. */
    private double bend(int fromDaysBack, int toDaysBack) {
        // Starting both at one order pulls a thin history towards "no change".
        double actual = 1;
        double ifUnchanged = 1;
        for (int days = fromDaysBack; days <= toDaysBack; days++) {
            Sample day = sameTime.get(days - 1);
            actual += day.orders();
            ifUnchanged += known(baseline.daysEarlier(days, history.zone())).rate() * day.minutes();
        }
        return actual / ifUnchanged;
    }

    private double[] sortedRates() {
        return sameTime.stream().mapToDouble(Sample::rate).sorted().toArray();
    }

    /** A typical day's rate, with the weight of all the days that it was drawn from. */
    private Sample overEarlierDays(double rate) {
        double minutes = (double) window.minutes() * sameTime.size();
        return new Sample(rate * minutes, minutes);
    }

    private boolean hasLastWeek() {
        return sameTime.size() == WEEK;
    }

    private Sample lastWeek() {
        return sameTime.get(WEEK - 1);
    }

    private Sample lastHours() {
        return known(new Span(baseline.to() - LAST_HOURS_MINUTES, baseline.to()));
    }

    /** The part of a span since the first order, and at least a minute, so that it has a rate. */
    private Sample known(Span span) {
        long from = Math.min(Math.max(span.from(), history.firstMinute()), span.to() - 1);
        return new Span(from, span.to()).in(history);
    }
}
