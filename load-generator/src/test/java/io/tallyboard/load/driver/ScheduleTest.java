package io.tallyboard.load.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScheduleTest {
    @Test
    void aSteadyRunIsEvenlySpaced() {
        assertThat(dueMillis(plan(Scenario.STEADY, 100, 1, 25))).containsExactly(0L, 250L, 500L, 750L);
        assertThat(new Schedule(plan(Scenario.STEADY, 30_000, 70, 1)).abandon()).isEqualTo(2_100_000);
    }

    @Test
    void aFlashSaleIsFiveTimesTheRateForTheMiddleFifth() {
        List<Long> due = dueMillis(plan(Scenario.FLASH_SALE, 100, 10, 1));

        assertThat(due.stream().filter(millis -> millis < 4_000).count()).isEqualTo(400);
        assertThat(due.stream()
                        .filter(millis -> millis >= 4_000 && millis < 6_000)
                        .count())
                .isBetween(995L, 1005L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2026-11-10T03:07:41Z", "2026-11-10T11:59:20Z", "2026-11-10T23:59:55Z"})
    void aMidnightPeakFallsOnTheMidnightOfTheZoneMadeForIt(Instant now) {
        Plan plan = plan(Scenario.MIDNIGHT_PEAK, 100, 30, 1);
        ZoneId zone = plan.zoneWithMidnightAfter(now);

        Instant start = plan.start(now, zone);

        assertThat(start).isBetween(now, now.plusSeconds(60));
        assertThat(start.plusSeconds(10).atZone(zone).toLocalTime()).isEqualTo(LocalTime.MIDNIGHT);
    }

    @Test
    void aMidnightPeakDoesNotWaitForADistantMidnight() {
        Instant noon = Instant.parse("2026-11-10T12:00:00Z");

        assertThat(plan(Scenario.MIDNIGHT_PEAK, 100, 30, 1).start(noon, ZoneOffset.UTC))
                .isEqualTo(noon);
    }

    private static Plan plan(Scenario scenario, int rate, int seconds, int batch) {
        return new Plan(scenario, rate, Duration.ofSeconds(seconds), Duration.ZERO, batch, 1, 0, 1);
    }

    private static List<Long> dueMillis(Plan plan) {
        List<Long> due = new ArrayList<>();
        for (Schedule schedule = new Schedule(plan); schedule.hasNext(); schedule.advance()) {
            due.add(Math.round(schedule.dueNanos() / 1e6));
        }
        return due;
    }
}
