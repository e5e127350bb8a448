package io.tallyboard.core.index;

/**
 * An index entry is one {@code long}: the top 40 bits of an identity's hash, its fingerprint, and the event's place in a
 * run of the log. A fingerprint only says where to look. The log is then read and the real identities compared, so a
 * collision costs a read, never an order.
 */
final class Entries {
    static final int PLACE_BITS = 24;
    private static final long PLACE_MASK = (1L << PLACE_BITS) - 1;

    private Entries() {}

    static long fingerprint(long hashOrEntry) {
        return hashOrEntry & ~PLACE_MASK;
    }

    /** Never zero, which marks a free slot. */
    static long of(long fingerprint, long place) {
        if (place >= PLACE_MASK) {
            throw new IllegalStateException("the index was not sealed in time");
        }
        return fingerprint | (place + 1);
    }

    static long place(long entry) {
        return (entry & PLACE_MASK) - 1;
    }

    /** Which of {@code 2^bits} equal ranges the fingerprint lies in. */
    static int range(long fingerprint, int bits) {
        return (int) (fingerprint >>> 1 >>> (63 - bits));
    }
}
