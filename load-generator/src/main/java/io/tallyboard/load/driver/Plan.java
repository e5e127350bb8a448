package io.tallyboard.load.driver;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/**
 * What a load run is to do.
 *
 * @param rate orders a second before the scenario shapes it, or {@link #FLAT_OUT}
 * @param warmUp the first part of {@code duration}, which is counted but left out of the percentiles
 * @param batch events in a request
 */
public record Plan(
        Scenario scenario,
        int rate,
        Duration duration,
        Duration warmUp,
        int batch,
        int connections,
        int viewers,
        long seed) {
    public static final int FLAT_OUT = 0;

    private static final Duration LONGEST_WAIT_FOR_MIDNIGHT = Duration.ofMinutes(2);

    boolean flatOut() {
        return rate == FLAT_OUT;
    }

    /** A zone for a throw-away server, whose midnight a run that is ready by {@code ready} can cross. */
    public ZoneId zoneWithMidnightAfter(Instant ready) {
        Instant midnight =
                ready.plus(beforeMidnight()).truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
        int sinceUtcMidnight = midnight.atOffset(ZoneOffset.UTC).toLocalTime().toSecondOfDay();
        return ZoneOffset.ofTotalSeconds(sinceUtcMidnight < 43_200 ? -sinceUtcMidnight : 86_400 - sinceUtcMidnight);
    }

    /** Now, unless a short wait puts a midnight peak on the shop's real midnight. */
    Instant start(Instant now, ZoneId zone) {
        Instant midnight =
                now.atZone(zone).toLocalDate().plusDays(1).atStartOfDay(zone).toInstant();
        Instant aligned = midnight.minus(beforeMidnight());
        boolean soon = aligned.isAfter(now) && aligned.isBefore(now.plus(LONGEST_WAIT_FOR_MIDNIGHT));
        return scenario == Scenario.MIDNIGHT_PEAK && soon ? aligned : now;
    }

    private Duration beforeMidnight() {
        return Duration.ofMillis((long) (duration.toMillis() * Scenario.MIDNIGHT));
    }
}
