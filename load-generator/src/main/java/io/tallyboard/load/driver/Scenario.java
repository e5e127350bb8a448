package io.tallyboard.load.driver;

import java.util.Locale;

/** The shape of a run. {@code progress} goes from 0 at its start to 1 at its end. */
public enum Scenario {
    STEADY,
    /** Five times the rate for the middle fifth of the run, mostly for one marked-down product. */
    FLASH_SALE,
    /** Buyers hold back, then rush at ten times the rate when the day's deals open, and ebb away. */
    MIDNIGHT_PEAK,
    /** A steady rate, with stragglers, retries and refunds mixed in. */
    DISORDER;

    /** How far into a {@link #MIDNIGHT_PEAK} the rush begins. */
    static final double MIDNIGHT = 1.0 / 3;

    double rateFactor(double progress) {
        return switch (this) {
            case STEADY, DISORDER -> 1;
            case FLASH_SALE -> hasDeal(progress) ? 5 : 1;
            case MIDNIGHT_PEAK -> progress < MIDNIGHT ? 0.5 : 1 + 9 * Math.exp(-(progress - MIDNIGHT) * 10);
        };
    }

    boolean hasDeal(double progress) {
        return this == FLASH_SALE && progress >= 0.4 && progress < 0.6;
    }

    /** The name on the command line and in reports. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
