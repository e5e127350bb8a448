package io.tallyboard.core.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** The entries of the newest events, in an open-addressing table that lies roughly in order of fingerprint. */
final class RecentRun {
    private static final int FIRST_BITS = 11;
    /** Growing eightfold keeps rehashing rare. Each rehash reads and writes in order, so it takes milliseconds. */
    private static final int GROWTH_BITS = 3;

    private static final int LARGE_BITS = 23;

    private long start;
    private int bits = FIRST_BITS;
    private long[] slots = new long[1 << FIRST_BITS];
    private int size;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads of prefetch().
    private long prefetched;

    /** The position of the first log row that this run covers. */
    long start() {
        return start;
    }

    void restartAt(long position) {
        Arrays.fill(slots, 0);
        size = 0;
        start = position;
    }

    /** In a loop this tight the processor waits for many cache misses at once. */
    void prefetch(long[] fingerprints, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            int slot = Entries.range(fingerprints[i], bits);
            // A probe often runs on into the next cache line.
            sum += slots[slot] + slots[(slot + 4) & (slots.length - 1)];
        }
        prefetched = sum;
    }

    /** Adds the positions of the events that have this fingerprint. */
    void find(long fingerprint, LongArrayList positions) {
        for (int slot = Entries.range(fingerprint, bits); slots[slot] != 0; slot = next(slot)) {
            if (Entries.fingerprint(slots[slot]) == fingerprint) {
                positions.add(start + Entries.place(slots[slot]));
            }
        }
    }

    void add(long fingerprint, long position) {
        insert(Entries.of(fingerprint, position - start));
        size++;
        if (size > slots.length / 8 * 5) {
            grow();
        }
    }

    /** Points at an event's new version. If the old one is in a sealed run, this newer entry hides it. */
    void replace(long fingerprint, long oldPosition, long newPosition) {
        if (oldPosition < start) {
            add(fingerprint, newPosition);
            return;
        }
        long old = Entries.of(fingerprint, oldPosition - start);
        int slot = Entries.range(fingerprint, bits);
        while (slots[slot] != old) {
            slot = next(slot);
        }
        slots[slot] = Entries.of(fingerprint, newPosition - start);
    }

    int size() {
        return size;
    }

    /** Visits the entries in one of {@code 2^rangeBits} equal ranges of fingerprints. */
    void forEachIn(int range, int rangeBits, LongConsumer visitor) {
        int width = slots.length >>> rangeBits;
        int slot = range * width;
        // Some have been pushed past the range's own slots, but never past a free one.
        for (int step = 0; step < width || (slots[slot] != 0 && step < slots.length); step++) {
            if (slots[slot] != 0 && Entries.range(slots[slot], rangeBits) == range) {
                visitor.accept(slots[slot]);
            }
            slot = next(slot);
        }
    }

    private void insert(long entry) {
        int slot = Entries.range(entry, bits);
        while (slots[slot] != 0) {
            slot = next(slot);
        }
        slots[slot] = entry;
    }

    private int next(int slot) {
        return (slot + 1) & (slots.length - 1);
    }

    private void grow() {
        long[] old = slots;
        bits += bits < LARGE_BITS ? GROWTH_BITS : 1;
        slots = new long[1 << bits];
        for (long entry : old) {
            if (entry != 0) {
                insert(entry);
            }
        }
    }
}
