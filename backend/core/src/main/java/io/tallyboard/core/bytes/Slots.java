package io.tallyboard.core.bytes;

/**
 * The open-addressing half of a hash table: from a hash to the ints stored under it. Its owner keeps the keys, and
 * steps with {@link #first} and {@link #next} until it finds its key or a free slot.
 */
public final class Slots {
    /** The high half of a slot is the hash, and the low half the value plus one; zero is free. */
    private long[] slots = new long[16];

    private int size;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads that only warm the cache.
    private long prefetched;

    /** The first slot that has this hash, or else the free slot where it belongs. */
    public int first(int hash) {
        return next(hash - 1, hash);
    }

    public int next(int after, int hash) {
        int mask = slots.length - 1;
        int slot = (after + 1) & mask;
        while (slots[slot] != 0 && hashIn(slots[slot]) != hash) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    public boolean isFree(int slot) {
        return slots[slot] == 0;
    }

    public int value(int slot) {
        return (int) slots[slot] - 1;
    }

    /** Fills a free slot. That may move all slots. */
    public void add(int slot, int hash, int value) {
        slots[slot] = pack(hash, value);
        size++;
        makeRoomFor(size);
    }

    public void replace(int slot, int value) {
        slots[slot] = pack(hashIn(slots[slot]), value);
    }

    /**
     * Gives for each hash the value that most likely is its key's, or 0. In the first loop the processor waits for many
     * trips to memory at once, where the look-ups themselves would wait for each in turn.
     */
    public void guess(int[] hashes, int count, int[] values) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += slots[hashes[i] & (slots.length - 1)];
        }
        prefetched = sum;
        for (int i = 0; i < count; i++) {
            long slot = slots[first(hashes[i])];
            values[i] = slot == 0 ? 0 : (int) slot - 1;
        }
    }

    public int size() {
        return size;
    }

    public int[] values() {
        int[] values = new int[size];
        int count = 0;
        for (int slot = 0; slot < slots.length; slot++) {
            if (!isFree(slot)) {
                values[count++] = value(slot);
            }
        }
        return values;
    }

    public long heapBytes() {
        return (long) slots.length * Long.BYTES;
    }

    public void makeRoomFor(int count) {
        if (count * 2L > slots.length) {
            rehash(Integer.highestOneBit(count) * 4);
        }
    }

    private void rehash(int length) {
        long[] grown = new long[length];
        for (long used : slots) {
            if (used != 0) {
                int slot = hashIn(used) & (length - 1);
                while (grown[slot] != 0) {
                    slot = (slot + 1) & (length - 1);
                }
                grown[slot] = used;
            }
        }
        slots = grown;
    }

    private static long pack(int hash, int value) {
        return ((long) hash << 32) | Integer.toUnsignedLong(value + 1);
    }

    private static int hashIn(long slot) {
        return (int) (slot >>> 32);
    }
}
