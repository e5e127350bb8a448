package io.tallyboard.core.event;

/** The stated maxima of one event. Lengths count characters. */
public final class Limits {
    public static final int ID_LENGTH = 256;
    public static final int NAME_LENGTH = 500;
    public static final int LINES = 10_000;
    public static final int ATTRIBUTES = 100;
    public static final int ATTRIBUTE_NAME_LENGTH = 100;
    public static final int ATTRIBUTE_LENGTH = 4_096;
    public static final int NESTING = 32;
    public static final int NUMBER_LENGTH = 100;

    /** Of a line and of a whole event, in ten-thousandths: a trillion, which suits dong and rupiah too. */
    public static final long AMOUNT = 1_000_000_000_000L * Money.ONE;

    public static final long QUANTITY = 1_000_000_000L * Money.ONE;
    public static final long FUTURE_MILLIS = 5 * 60_000;

    private Limits() {}
}
