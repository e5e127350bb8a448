package io.tallyboard.core.alert;

/** So many orders in so many minutes. */
record Sample(double orders, double minutes) {
    /**
     * Two samples of one rate differ by this much about once in 25 million tries. The rules try some 100,000 times a
     * week, so chance alone raises an alert less than once in a few years.
     */
    private static final double BEYOND_CHANCE = 30;

    double rate() {
        return orders / minutes;
    }

    /** Whether this rate is over {@code factor} times the other's, and by more than chance explains. */
    boolean exceeds(Sample other, double factor) {
        return rate() > factor * other.rate() && surprise(other) > BEYOND_CHANCE;
    }

    /** The G statistic for two Poisson counts. It allows for the noise in both, so a thin history proves little. */
    private double surprise(Sample other) {
        double sharedRate = (orders + other.orders) / (minutes + other.minutes);
        return 2 * (logLikelihoodOver(sharedRate) + other.logLikelihoodOver(sharedRate));
    }

    private double logLikelihoodOver(double sharedRate) {
        return orders == 0 ? 0 : orders * Math.log(rate() / sharedRate);
    }
}
