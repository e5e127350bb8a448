package io.tallyboard.load.shop;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.SplittableRandom;

/** How busy the shop is at any minute, where 1 is its average. */
final class Demand {
    /** By hour from midnight: a quiet night, a lunchtime bump and an evening peak. */
    private static final double[] BY_HOUR = {
        70, 52, 42, 37, 36, 41, 55, 74, 92, 106, 116, 123, 132, 128, 119, 116, 119, 126, 138, 156, 172, 166, 136, 99
    };

    /** From Monday. */
    private static final double[] BY_WEEKDAY = {1.0, 0.95, 0.94, 0.98, 1.05, 1.02, 1.09};

    private static final double AVERAGE_HOUR = Arrays.stream(BY_HOUR).average().orElseThrow();
    private static final int FLASH_SALE_EVERY_MINUTES = 240;
    private static final int FLASH_SALE_MINUTES = 20;

    private final long seed;
    private final ZoneId zone;

    Demand(long seed, ZoneId zone) {
        this.seed = seed;
        this.zone = zone;
    }

    /** Everyday demand: the clock and the weekday, with good and bad days and slow swells within them. */
    double everyday(long minute) {
        ZonedDateTime time = Instant.ofEpochSecond(minute * 60).atZone(zone);
        double byClock = between(BY_HOUR[time.getHour()], BY_HOUR[(time.getHour() + 1) % 24], time.getMinute() / 60.0);
        double byWeekday = BY_WEEKDAY[time.getDayOfWeek().getValue() - 1];
        return byClock / AVERAGE_HOUR * byWeekday * swell(minute, 900, 0.1) * swell(minute, 25, 0.12);
    }

    /** What a flash sale adds, as a multiple of everyday demand: a rush that ebbs away. Mostly zero. */
    double flashSale(long minute) {
        int start = 15 * flashSaleDice(minute).nextInt((FLASH_SALE_EVERY_MINUTES - FLASH_SALE_MINUTES) / 15);
        int age = Math.floorMod(minute, FLASH_SALE_EVERY_MINUTES) - start;
        return age < 0 || age >= FLASH_SALE_MINUTES ? 0 : 2.4 * Math.exp(-age / 6.0);
    }

    /** The same dice for every minute of one flash sale. */
    SplittableRandom flashSaleDice(long minute) {
        return dice(FLASH_SALE_EVERY_MINUTES, Math.floorDiv(minute, FLASH_SALE_EVERY_MINUTES));
    }

    /** Dice that depend only on the seed and on which span of time they are for. */
    SplittableRandom dice(int spanMinutes, long spanIndex) {
        long spanSeed = new SplittableRandom(seed * 1009 + spanMinutes).nextLong();
        return new SplittableRandom(spanSeed + spanIndex);
    }

    private double swell(long minute, int spanMinutes, double height) {
        long span = Math.floorDiv(minute, spanMinutes);
        double from = dice(spanMinutes, span).nextDouble(-height, height);
        double to = dice(spanMinutes, span + 1).nextDouble(-height, height);
        return 1 + between(from, to, Math.floorMod(minute, spanMinutes) / (double) spanMinutes);
    }

    private static double between(double from, double to, double fraction) {
        return from + (to - from) * fraction;
    }
}
