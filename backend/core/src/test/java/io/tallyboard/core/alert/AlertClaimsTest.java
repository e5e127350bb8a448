package io.tallyboard.core.alert;

import static java.time.temporal.ChronoUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.alert.Alert.Kind;
import io.tallyboard.core.alert.SimulatedShop.Raised;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the manual promises, over many seeds. {@code -Dalert.seeds=1000} tries more. */
class AlertClaimsTest {
    private static final int SEEDS = Integer.getInteger("alert.seeds", 20);

    /** The week from here holds the end of daylight saving. */
    private static final Instant OCTOBER = Instant.parse("2026-10-27T00:00:00Z");

    /** A deep night and an evening peak 25 times as high; the mean is 1. */
    private static final double[] BY_HOUR = {
        .45, .25, .13, .08, .08, .12, .3, .6, .95, 1.2, 1.35, 1.4, 1.5, 1.45, 1.35, 1.3, 1.3, 1.3, 1.45, 1.75, 2, 1.8,
        1.2, .7
    };

    @ParameterizedTest(name = "{0} orders a day, {1} days of history")
    @CsvSource({
        "50, 0",
        "50, 1",
        "50, 9",
        "500, 0",
        "500, 9",
        "5000, 0",
        "5000, 9",
        "30000, 0",
        "30000, 9",
        "5000000, 0",
        "5000000, 9"
    })
    void anOrdinaryWeekRaisesAtMostOneAlert(int ordersADay, int historyDays) {
        int alerts = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double[] moods = random.doubles(367, 0.7, 1.3).toArray();
            List<Raised> raised =
                    week(seed, historyDays, time -> ordersADay / 1440.0 * curve(time) * moods[time.getDayOfYear()]);
            assertThat(raised).as("seed %d", seed).hasSizeLessThanOrEqualTo(1);
            alerts += raised.size();
        }
        assertThat(alerts).as("alerts in %d weeks", SEEDS).isLessThanOrEqualTo(SEEDS / 5);
    }

    @ParameterizedTest(name = "{0} orders a working day")
    @ValueSource(ints = {50, 2000, 100_000})
    void openingAndClosingAsInTheLastWeekIsNoNews(int ordersADay) {
        for (int seed = 0; seed < SEEDS; seed++) {
            List<Raised> raised = week(seed, 9, time -> isOfficeHour(time) ? ordersADay / 480.0 : 0);
            assertThat(raised).as("seed %d", seed).hasSizeLessThanOrEqualTo(1);
        }
    }

    @ParameterizedTest(name = "{0} at {2} orders a minute, after {3} minutes of history")
    @CsvSource({
        "STOPPED, 0, 30, 30", "STOPPED, 0, 30, 1600", "STOPPED, 0, 30, 13000", "STOPPED, 0, 3000, 10",
        "SURGE, 5, 30, 30", "SURGE, 5, 30, 1600", "SURGE, 5, 30, 13000", "SURGE, 5, 3000, 10"
    })
    void aBusyShopHearsWithinThreeMinutes(Kind kind, double factor, double ordersAMinute, int historyMinutes) {
        for (int seed = 0; seed < 5 * SEEDS; seed++) {
            Instant change = OCTOBER.plusSeconds(10L * new SplittableRandom(seed).nextInt(7 * 8640));
            Instant opens = change.minusSeconds(60L * historyMinutes);
            // The server checks every five seconds, and the webhook takes a moment more.
            Instant deadline = change.plusSeconds(170);
            double scale = ordersAMinute / curve(change.atZone(SimulatedShop.ZONE));
            ToDoubleFunction<Instant> ordinary = SimulatedShop.byClock(opens, deadline, time -> scale * curve(time));
            SimulatedShop shop = new SimulatedShop(
                    seed, opens, deadline, time -> ordinary.applyAsDouble(time) * (time.isBefore(change) ? 1 : factor));

            List<Raised> raised = shop.watch(change, deadline, 10);

            assertThat(raised)
                    .as("seed %d", seed)
                    .extracting(r -> r.alert().kind())
                    .containsExactly(kind);
        }
    }

    private static List<Raised> week(int seed, int historyDays, ToDoubleFunction<ZonedDateTime> rate) {
        Instant start = OCTOBER.plusSeconds(60L * new SplittableRandom(seed).nextInt(4 * 1440));
        Instant opens = start.minus(historyDays, DAYS);
        Instant end = start.plus(7, DAYS);
        // Every 50 seconds, which comes to fall on each part of a minute.
        return new SimulatedShop(seed, opens, end, SimulatedShop.byClock(opens, end, rate)).watch(start, end, 50);
    }

    private static double curve(ZonedDateTime time) {
        double from = BY_HOUR[time.getHour()];
        return from + (BY_HOUR[(time.getHour() + 1) % 24] - from) * time.getMinute() / 60;
    }

    private static boolean isOfficeHour(ZonedDateTime time) {
        return time.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0 && time.getHour() >= 9 && time.getHour() < 17;
    }
}
