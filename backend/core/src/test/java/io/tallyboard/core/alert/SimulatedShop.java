package io.tallyboard.core.alert;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/** Seeded random orders at a given rate, of which the rules see only those placed so far. */
final class SimulatedShop implements OrderHistory {
    static final ZoneId ZONE = ZoneId.of("America/New_York");
    static final int STEP_SECONDS = 10;

    /** An alert, and when it first showed. */
    record Raised(Alert alert, Instant at) {}

    private final long startStep;
    private final long[] ordersBefore;
    private long firstMinute = Long.MAX_VALUE;
    private long nowStep;
    private AlertState state = AlertState.CALM;

    SimulatedShop(long seed, Instant opens, Instant closes, ToDoubleFunction<Instant> ordersPerMinute) {
        SplittableRandom random = new SplittableRandom(seed);
        startStep = opens.getEpochSecond() / STEP_SECONDS;
        ordersBefore = new long[(int) (closes.getEpochSecond() / STEP_SECONDS - startStep) + 1];
        for (int step = 0; step < ordersBefore.length - 1; step++) {
            Instant time = Instant.ofEpochSecond((startStep + step) * STEP_SECONDS);
            long orders = poisson(ordersPerMinute.applyAsDouble(time) * STEP_SECONDS / 60, random);
            ordersBefore[step + 1] = ordersBefore[step] + orders;
            if (orders > 0) {
                firstMinute = Math.min(firstMinute, time.getEpochSecond() / 60);
            }
        }
    }

    /** A rate that depends on the shop's clock, worked out once for each minute. */
    static ToDoubleFunction<Instant> byClock(Instant from, Instant to, ToDoubleFunction<ZonedDateTime> rate) {
        double[] rates = new double[(int) Duration.between(from, to).toMinutes() + 1];
        for (int minute = 0; minute < rates.length; minute++) {
            rates[minute] = rate.applyAsDouble(from.plusSeconds(60L * minute).atZone(ZONE));
        }
        return time -> rates[(int) ((time.getEpochSecond() - from.getEpochSecond()) / 60)];
    }

    /** Checks every so many seconds, going on from the last watch, and lists the alerts raised. */
    List<Raised> watch(Instant from, Instant to, int everySeconds) {
        List<Raised> raised = new ArrayList<>();
        for (Instant now = from; !now.isAfter(to); now = now.plusSeconds(everySeconds)) {
            nowStep = now.getEpochSecond() / STEP_SECONDS;
            Alert before = state.alert();
            state = AlertRules.check(state, this, now);
            Alert alert = state.alert();
            if (alert != null && (before == null || !before.id().equals(alert.id()))) {
                raised.add(new Raised(alert, now));
            }
        }
        return raised;
    }

    Alert active() {
        return state.alert();
    }

    @Override
    public ZoneId zone() {
        return ZONE;
    }

    @Override
    public long firstMinute() {
        return firstMinute;
    }

    @Override
    public long orders(long fromMinute, long toMinute) {
        return before(toMinute) - before(fromMinute);
    }

    private long before(long minute) {
        long step = Math.min(minute * 60 / STEP_SECONDS, nowStep) - startStep;
        return ordersBefore[(int) Math.max(0, Math.min(step, ordersBefore.length - 1))];
    }

    private static long poisson(double mean, SplittableRandom random) {
        if (mean > 30) {
            return Math.max(0, Math.round(random.nextGaussian(mean, Math.sqrt(mean))));
        }
        long count = 0;
        for (double waited = random.nextExponential(); waited < mean; waited += random.nextExponential()) {
            count++;
        }
        return count;
    }
}
