package io.tallyboard.load.shop;

import java.util.random.RandomGenerator;

/** Who comes to the shop: regulars, who keep coming back, and passers-by. */
public final class Customers {
    private static final int REGULARS = 20_000;
    private static final int EVERYONE = 2_000_000;
    private static final double REGULARS_SHARE = 0.3;
    private static final double GUESTS_SHARE = 0.06;

    private Customers() {}

    public static int visitor(RandomGenerator random) {
        if (random.nextDouble() >= REGULARS_SHARE) {
            return random.nextInt(REGULARS, EVERYONE);
        }
        // Squaring favours the low numbers: a few regulars come far more often than the rest.
        double rank = random.nextDouble();
        return (int) (rank * rank * REGULARS);
    }

    /** The user on the order of a visitor, who may check out as a guest. */
    public static int atCheckout(int visitor, RandomGenerator random) {
        return random.nextDouble() < GUESTS_SHARE ? Event.GUEST : visitor;
    }
}
