package io.tallyboard.core.bytes;

/**
 * Texts of one array that wait to be looked up together. A trip to main memory takes as long as
 * all the rest of booking an order, but a block's trips overlap, and then cost a twentieth each.
 */
public final class Lookups {
    public static final int BLOCK = 128;

    private final int[] starts = new int[BLOCK];
    private final int[] ends = new int[BLOCK];
    private final int[] hashes = new int[BLOCK];
    private byte[] bytes = new byte[0];
    private int size;

    /** Returns the text's place in the block. */
    public int add(byte[] array, int start, int end) {
        bytes = array;
        starts[size] = start;
        ends[size] = end;
        return size++;
    }

    public int size() {
        return size;
    }

    /** Each place's hash, in an array that the next block reuses. */
    public int[] hashes() {
        for (int i = 0; i < size; i++) {
            hashes[i] = Dictionary.hash(bytes, starts[i], ends[i]);
        }
        return hashes;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int start(int place) {
        return starts[place];
    }

    public int end(int place) {
        return ends[place];
    }

    public void clear() {
        size = 0;
    }
}
