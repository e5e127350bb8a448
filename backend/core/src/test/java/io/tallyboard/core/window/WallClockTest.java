package io.tallyboard.core.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockTest {
    @ParameterizedTest
    @CsvSource({
        "America/New_York, P1D, 2026-11-01T12:00:00Z, 2026-11-01T04:00:00Z, 2026-11-02T05:00:00Z",
        "America/New_York, P1D, 2026-03-08T12:00:00Z, 2026-03-08T05:00:00Z, 2026-03-09T04:00:00Z",
        "America/New_York, PT1H, 2026-11-01T05:30:00Z, 2026-11-01T05:00:00Z, 2026-11-01T06:00:00Z",
        "America/New_York, PT1H, 2026-11-01T06:30:00Z, 2026-11-01T06:00:00Z, 2026-11-01T07:00:00Z",
        "America/New_York, PT6H, 2026-11-01T06:30:00Z, 2026-11-01T04:00:00Z, 2026-11-01T11:00:00Z",
        "America/New_York, PT2H, 2026-03-08T07:30:00Z, 2026-03-08T07:00:00Z, 2026-03-08T08:00:00Z",
        "Asia/Kolkata, PT1H, 2026-01-05T10:10:00Z, 2026-01-05T09:30:00Z, 2026-01-05T10:30:00Z",
        "Asia/Shanghai, P7D, 2026-11-11T00:00:00Z, 2026-11-08T16:00:00Z, 2026-11-15T16:00:00Z"
    })
    void spansFollowTheClockOnTheWall(ZoneId zone, Duration size, Instant time, Instant start, Instant end) {
        WallClock grid = new WallClock(zone, size.toMillis(), 0);

        assertThat(Instant.ofEpochMilli(grid.startOf(time.toEpochMilli()))).isEqualTo(start);
        assertThat(Instant.ofEpochMilli(grid.endOf(time.toEpochMilli()))).isEqualTo(end);
    }

    /** Havana changes its clocks at midnight, and Lord Howe Island by half an hour. */
    @ParameterizedTest
    @ValueSource(strings = {"America/New_York", "America/Havana", "Australia/Lord_Howe", "Europe/London"})
    void spansLieBackToBackAcrossEveryChange(ZoneId zone) {
        Random random = new Random(1);
        Grid days = new Grid.Days(zone);
        Instant change = Instant.parse("2020-01-01T00:00:00Z");
        for (int i = 0; i < 12; i++) {
            change = zone.getRules().nextTransition(change).getInstant();
            for (long minutes : new long[] {7, 15, 60, 90, 120, 1440}) {
                WallClock grid = new WallClock(zone, minutes * 60_000, 0);
                long first = grid.startOf(change.toEpochMilli() - 10 * minutes * 60_000);
                long start = first;
                for (int span = 1; span <= 20; span++) {
                    long end = grid.endOf(start);
                    long inside = random.nextLong(start, end);
                    assertThat(new long[] {grid.startOf(inside), grid.startOf(end - 1)})
                            .containsOnly(start);
                    assertThat(new long[] {grid.endOf(inside), grid.step(first, span)})
                            .containsOnly(end);
                    assertThat(grid.step(end, -span)).isEqualTo(first);
                    assertThat(minutes < 1440 || start == days.startOf(inside)).isTrue();
                    start = end;
                }
            }
        }
    }
}
