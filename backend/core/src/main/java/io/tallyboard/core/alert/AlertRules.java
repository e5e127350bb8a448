package io.tallyboard.core.alert;

import io.tallyboard.core.alert.Alert.Kind;
import io.tallyboard.core.alert.AlertState.Ended;
import io.tallyboard.core.alert.AlertState.Episode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether orders have surged, slumped or stopped. A change must be large, so that a huge shop is not alarmed by
 * a ripple, and beyond chance, so that a tiny one is not alarmed by a lull. At most one alert is active at a time.
 */
public final class AlertRules {
    /** Whole minutes before the current one. Short windows are quick in a busy shop; a quiet one needs the long ones. */
    private static final int[] SURGE_WINDOWS = {1, 5, 15, 60};

    /** None is so short that the first moments of a stop could be announced as a slump. */
    private static final int[] SLUMP_WINDOWS = {7, 20, 60, 180};

    /** How many times above, or below, both the recent and the usual rate a change must be. */
    private static final double CHANGE_FACTOR = 2.5;

    /** No daily curve climbs so steeply within minutes, so a sudden surge need only top the usual rate by this. */
    private static final double SUDDEN_SURGE_OVER_USUAL = 1.5;

    private static final int SUDDEN_MINUTES = 10;

    /** Real orders come in clumps. A handful at once may be beyond chance, and still be no news. */
    private static final int SMALLEST_SURGE_ORDERS = 25;

    /** Real demand also wanders, so a silence that is not sudden is held against this share of the forecast. */
    private static final double LULL_SHARE = 0.6;

    /** An alert ends at a milder level than raises it, so that it does not flicker. */
    private static final double HOLD_FACTOR = 1.3;

    private static final int SHORTEST_HOLD_WINDOW = 5;
    private static final int NEW_NORMAL_MINUTES = 60;

    /** Orders of the last half minute may still be on their way, so they are not yet missed. */
    private static final double IN_TRANSIT_MINUTES = 0.5;

    /** A stop is over after this much normal trade. In a busy shop, one stray order does not end it. */
    private static final double RESUMED_MINUTES = 0.25;

    private static final int SHORTEST_FULL_BASELINE = 30;
    private static final int DAY_MINUTES = 1440;

    private final OrderHistory history;
    private final AlertState state;
    private final long currentMinute;
    private final double minuteFraction;

    private AlertRules(AlertState state, OrderHistory history, Instant now) {
        this.history = history;
        this.state = state;
        this.currentMinute = now.getEpochSecond() / 60;
        this.minuteFraction = (now.getEpochSecond() % 60) / 60.0;
    }

    /** The state that follows {@code state} at {@code now}. Call it every few seconds. */
    public static AlertState check(AlertState state, OrderHistory history, Instant now) {
        return new AlertRules(state, history, now).next();
    }

    private AlertState next() {
        Episode active = state.active();
        if (active != null && active.alert().kind() == Kind.STOPPED) {
            return followStop(active);
        }
        Episode stop = findStop();
        if (stop != null) {
            return new AlertState(stop, state.previous());
        }
        if (active != null) {
            return followChange(active);
        }
        Episode surge = findChange(Kind.SURGE, SURGE_WINDOWS);
        return new AlertState(surge != null ? surge : findChange(Kind.SLUMP, SLUMP_WINDOWS), state.previous());
    }

    /** A shop that has been silent for over a day has not just stopped: the server only holds old data. */
    private @Nullable Episode findStop() {
        int silent = 0;
        while (silent <= DAY_MINUTES && history.orders(currentMinute - silent, currentMinute + 1) == 0) {
            silent++;
        }
        Span window = lastMinutes(silent - 1);
        if (silent > DAY_MINUTES || settledMinutes(window) < 1) {
            return null;
        }
        Span baseline = baselineFor(window);
        Expectation expectation = expectation(Kind.STOPPED, window, baseline);
        if (!expectation.isFounded()) {
            return null;
        }
        Sample recent = expectation.recent();
        double share = window.minutes() <= SUDDEN_MINUTES ? 1 : LULL_SHARE;
        double missed = share * expectation.forecastRate() * settledMinutes(window);
        // A silence that should have held so many orders is as telling as this many empty minutes of the baseline.
        if (missed == 0 || !recent.exceeds(new Sample(0, missed / recent.rate()), 1)) {
            return null;
        }
        return new Episode(stopAlert(window, expectation), silent, baseline.from(), baseline.to());
    }

    private AlertState followStop(Episode stop) {
        Span window = new Span(stop.alert().sinceMinute(), currentMinute + 1);
        double resumed = Math.max(1, stop.baseline().in(history).rate() * RESUMED_MINUTES);
        if (window.in(history).orders() >= resumed) {
            return end(stop, false);
        }
        // Past a day, "the same time yesterday" is the stop itself, so the figures stay those of its first day.
        if (window.minutes() > DAY_MINUTES) {
            return state;
        }
        return showing(stop, stopAlert(window, expectation(Kind.STOPPED, window, stop.baseline())));
    }

    private Alert stopAlert(Span window, Expectation expectation) {
        return alert(Kind.STOPPED, window.from(), window, expectation.forecastRate());
    }

    private @Nullable Episode findChange(Kind kind, int[] windowLengths) {
        for (int minutes : windowLengths) {
            Span window = lastMinutes(minutes);
            // Minutes that the last alert has told of are no evidence for a new one.
            if (state.previous() != null && window.from() <= state.previous().minute()) {
                return null;
            }
            Span baseline = baselineFor(window);
            if (baseline.minutes() <= 0 || !differsFromRecent(kind, window, baseline.in(history))) {
                continue;
            }
            Expectation expectation = expectation(kind, window, baseline);
            if (expectation.isFounded() && differsFromUsual(kind, window, expectation)) {
                Alert alert = alert(kind, window.from(), window, expectedRate(kind, expectation));
                return new Episode(alert, minutes, baseline.from(), baseline.to());
            }
        }
        return null;
    }

    private boolean differsFromRecent(Kind kind, Span window, Sample recent) {
        return kind == Kind.SURGE
                ? soFar(window).exceeds(recent, CHANGE_FACTOR)
                : recent.exceeds(settled(window), CHANGE_FACTOR);
    }

    private boolean differsFromUsual(Kind kind, Span window, Expectation expectation) {
        if (kind == Kind.SLUMP) {
            return expectation.usualAtLeast().exceeds(settled(window), CHANGE_FACTOR);
        }
        double factor = window.minutes() <= SUDDEN_MINUTES ? SUDDEN_SURGE_OVER_USUAL : CHANGE_FACTOR;
        Sample seen = soFar(window);
        return seen.orders() >= SMALLEST_SURGE_ORDERS && seen.exceeds(expectation.usualAtMost(), factor);
    }

    private AlertState followChange(Episode change) {
        Kind kind = change.alert().kind();
        long since = change.alert().sinceMinute();
        long age = currentMinute - since;
        if (age > NEW_NORMAL_MINUTES + change.windowMinutes()) {
            return end(change, true);
        }
        Span window = lastMinutes(Math.max(1, Math.min(age, Math.max(change.windowMinutes(), SHORTEST_HOLD_WINDOW))));
        double expected = expectedRate(kind, expectation(kind, window, change.baseline()));
        boolean holds = kind == Kind.SURGE
                ? soFar(window).rate() > expected * HOLD_FACTOR
                : settled(window).rate() * HOLD_FACTOR < expected;
        return holds ? showing(change, alert(kind, since, window, expected)) : end(change, false);
    }

    /** A shop that opens at nine has missed nothing at nine sharp, so a shortfall is held against whole minutes only. */
    private Expectation expectation(Kind kind, Span window, Span baseline) {
        return new Expectation(history, kind == Kind.SURGE ? window : new Span(window.from(), currentMinute), baseline);
    }

    /** Of the two witnesses, the one nearer to what is seen. */
    private static double expectedRate(Kind kind, Expectation expectation) {
        double recent = expectation.recent().rate();
        return kind == Kind.SURGE
                ? Math.max(recent, expectation.usualAtMost().rate())
                : Math.min(recent, expectation.usualAtLeast().rate());
    }

    /** The stretch before a window, three times as long. An alert's minutes are left out, unless they became normal. */
    private Span baselineFor(Span window) {
        Episode active = state.active();
        if (active != null && active.alert().kind() == Kind.SURGE) {
            return active.baseline();
        }
        long length = Math.min(Math.max(3 * window.minutes(), SHORTEST_FULL_BASELINE), DAY_MINUTES);
        // The first order came part of the way through its minute.
        long from = Math.max(window.from() - length, Math.min(history.firstMinute(), currentMinute) + 1);
        Ended previous = state.previous();
        if (previous == null) {
            return new Span(from, window.from());
        }
        long normalSince = previous.newNormal() ? previous.episode().alert().sinceMinute() : previous.minute() + 1;
        Span sinceThen = new Span(Math.max(from, normalSince), window.from());
        return sinceThen.minutes() >= Expectation.SHORTEST_BASELINE
                ? sinceThen
                : previous.episode().baseline();
    }

    /** So many whole minutes, and the current one. */
    private Span lastMinutes(long minutes) {
        return new Span(currentMinute - minutes, currentMinute + 1);
    }

    private double elapsedMinutes(Span window) {
        return window.minutes() - 1 + minuteFraction;
    }

    private double settledMinutes(Span window) {
        return elapsedMinutes(window) - IN_TRANSIT_MINUTES;
    }

    private Sample soFar(Span window) {
        return new Sample(window.in(history).orders(), elapsedMinutes(window));
    }

    private Sample settled(Span window) {
        return new Sample(window.in(history).orders(), settledMinutes(window));
    }

    private Alert alert(Kind kind, long sinceMinute, Span window, double expectedRate) {
        Sample seen = soFar(window);
        return Alert.of(kind, sinceMinute, (long) seen.orders(), expectedRate * seen.minutes(), seen.minutes());
    }

    private AlertState showing(Episode episode, Alert latest) {
        return new AlertState(episode.showing(latest), state.previous());
    }

    private AlertState end(Episode episode, boolean newNormal) {
        return new AlertState(null, new Ended(episode, currentMinute, newNormal));
    }
}
