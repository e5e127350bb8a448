package io.tallyboard.files.group;

/** What a row is to the event whose identity it has. */
public enum Part {
    /** One of its lines. */
    LINE,
    /** One of its lines, with no time of its own. */
    UNTIMED_LINE,
    /** A row whose amount is that of the whole event, which its other rows repeat. */
    ORDER_TOTAL,
    /** A row with no amount. It adds no line, but may give the time and the buyer. */
    NO_AMOUNT,
    /** A row with neither an amount nor a time. */
    CONTINUATION,
    /** A row whose id was made from its content. Each such row is an event, so repeats are numbered. */
    UNNAMED,
    /** A complete event. If it comes again, that is a retry or an edit. */
    WHOLE;

    private static final Part[] ALL = values();
    private static final int BITS = 3;

    /** A row's line and part in one number, which sorts by line. */
    @SuppressWarnings("EnumOrdinal") // Never stored beyond one reading.
    long tag(long line) {
        return line << BITS | ordinal();
    }

    static Part of(long tag) {
        return ALL[(int) (tag & ((1 << BITS) - 1))];
    }

    static long lineOf(long tag) {
        return tag >> BITS;
    }

    boolean canStandAlone() {
        return hasTime() && hasAmount();
    }

    boolean hasTime() {
        return this != UNTIMED_LINE && this != CONTINUATION;
    }

    boolean hasAmount() {
        return this != NO_AMOUNT && this != CONTINUATION;
    }
}
