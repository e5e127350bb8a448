package io.tallyboard.files.group;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/**
 * Sorts the numbers of some rows by one key after another, the most important last. It is a radix sort over only the
 * bits in which the keys differ, which for times and line numbers is several times as fast as a general sort.
 */
final class StableSort {
    private static final int DIGIT_BITS = 11;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    private final int[] places = new int[1 << DIGIT_BITS];
    private long[] keys = {};
    private int[] order = {};
    private int[] spare = {};
    private int size;

    void start(int rows) {
        size = rows;
        if (rows > order.length) {
            keys = new long[rows + rows / 4];
            order = new int[keys.length];
            spare = new int[keys.length];
        }
        for (int row = 0; row < rows; row++) {
            order[row] = row;
        }
    }

    void by(IntToLongFunction keyOfRow) {
        long least = Long.MAX_VALUE;
        long most = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            keys[row] = keyOfRow.applyAsLong(row);
            least = Math.min(least, keys[row]);
            most = Math.max(most, keys[row]);
        }
        if (!isSorted()) {
            int bits = Long.SIZE - Long.numberOfLeadingZeros(most - least);
            for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
                sortByDigit(least, shift);
            }
        }
    }

    int[] order() {
        return order;
    }

    private boolean isSorted() {
        for (int i = 1; i < size; i++) {
            if (keys[order[i - 1]] > keys[order[i]]) {
                return false;
            }
        }
        return true;
    }

    private void sortByDigit(long least, int shift) {
        Arrays.fill(places, 0);
        for (int row = 0; row < size; row++) {
            places[digitOf(row, least, shift)]++;
        }
        int place = 0;
        for (int digit = 0; digit < places.length; digit++) {
            int count = places[digit];
            places[digit] = place;
            place += count;
        }
        int[] sorted = spare;
        for (int i = 0; i < size; i++) {
            sorted[places[digitOf(order[i], least, shift)]++] = order[i];
        }
        spare = order;
        order = sorted;
    }

    private int digitOf(int row, long least, int shift) {
        return (int) ((keys[row] - least) >>> shift) & DIGIT_MASK;
    }
}
