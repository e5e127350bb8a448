package io.tallyboard.core.event;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Exact money: a {@code long} of ten-thousandths, called units here. Quantities and measures use the same scale. */
public final class Money {
    public static final int SCALE = 4;
    public static final long ONE = 10_000;
    public static final long CENT = 100;

    private static final long[] TENS = {1, 10, 100};

    private Money() {}

    /** Rounds half-even. Throws {@link ArithmeticException} past the range of a {@code long}. */
    public static long units(BigDecimal value) {
        return value.setScale(SCALE, RoundingMode.HALF_EVEN).unscaledValue().longValueExact();
    }

    public static BigDecimal decimal(long units) {
        return BigDecimal.valueOf(units, SCALE);
    }

    /** Two decimals, or up to four where they are not zero: {@code 12.50}, {@code 0.001}. */
    public static String format(long units) {
        int spareZeros = units % CENT == 0 ? 2 : units % 10 == 0 ? 1 : 0;
        return BigDecimal.valueOf(units / TENS[spareZeros], SCALE - spareZeros).toString();
    }

    public static String format(BigDecimal value) {
        BigDecimal shortest = value.stripTrailingZeros();
        return shortest.setScale(Math.max(2, shortest.scale())).toPlainString();
    }

    /** The mean, rounded half-even; zero of nothing. */
    public static long mean(long totalUnits, long count) {
        if (count == 0) {
            return 0;
        }
        return units(decimal(totalUnits).divide(BigDecimal.valueOf(count), SCALE, RoundingMode.HALF_EVEN));
    }

    /**
     * Splits a whole number in proportion to the weights, so that the parts add up to exactly that number. What rounding
     * down leaves over goes to the largest remainders, the earlier one on a tie. Some weight must be positive.
     */
    public static long[] apportion(long total, long[] weights) {
        BigInteger weightSum = BigInteger.ZERO;
        for (long weight : weights) {
            weightSum = weightSum.add(BigInteger.valueOf(weight));
        }
        long[] parts = new long[weights.length];
        BigInteger[] remainders = new BigInteger[weights.length];
        long leftOver = total;
        for (int i = 0; i < weights.length; i++) {
            BigInteger scaled = BigInteger.valueOf(total).multiply(BigInteger.valueOf(weights[i]));
            parts[i] = scaled.divide(weightSum).longValueExact();
            remainders[i] = scaled.remainder(weightSum);
            leftOver -= parts[i];
        }
        List<Integer> roundedUp = IntStream.range(0, weights.length)
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> remainders[i]).reversed())
                .limit(leftOver)
                .toList();
        roundedUp.forEach(i -> parts[i]++);
        return parts;
    }

    /** Like {@link #apportion}, for money: in whole cents if the total and every weight are whole cents. */
    public static long[] spread(long totalUnits, long[] weightUnits) {
        boolean wholeCents = totalUnits % CENT == 0;
        for (long weight : weightUnits) {
            wholeCents &= weight % CENT == 0;
        }
        long step = wholeCents ? CENT : 1;
        long[] parts = apportion(totalUnits / step, weightUnits);
        for (int i = 0; i < parts.length; i++) {
            parts[i] *= step;
        }
        return parts;
    }
}
