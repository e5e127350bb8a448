package io.tallyboard.core.index;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;

/**
 * Says that a fingerprint is not in a sealed run, for 20 bits an entry, and wrongly says "maybe" about once in 3,000.
 * A fingerprint sets three bits in each of four neighbouring words, so asking costs one trip to memory.
 */
final class BloomFilter {
    static final int BLOCK_WORDS = 4;

    private static final int ENTRIES_PER_BLOCK = 13;
    private static final long[] MIXERS = {
        0x9E3779B97F4A7C15L, 0xC2B2AE3D27D4EB4FL, 0xD6E8FEB86659FD93L, 0xA0761D6478BD642FL
    };

    private final long[] words;
    private final long blocks;

    private BloomFilter(int blocks) {
        this.blocks = blocks;
        this.words = new long[blocks * BLOCK_WORDS];
    }

    static BloomFilter forEntries(int count) {
        return new BloomFilter(count / ENTRIES_PER_BLOCK + 1);
    }

    static BloomFilter read(ByteReader in) {
        BloomFilter filter = new BloomFilter(in.readVarInt());
        for (int i = 0; i < filter.words.length; i++) {
            filter.words[i] = in.readLong();
        }
        return filter;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(blocks);
        for (long word : words) {
            out.writeLong(word);
        }
    }

    /** The bits that a fingerprint sets in this word of its block. They are the same in every filter. */
    static long bitsOf(long fingerprint, int word) {
        long mixed = (fingerprint >>> Entries.PLACE_BITS) * MIXERS[word];
        // A shift uses only the low six bits of its distance.
        return (1L << (mixed >>> 58)) | (1L << (mixed >>> 52)) | (1L << (mixed >>> 46));
    }

    void add(long fingerprint) {
        int block = blockOf(fingerprint);
        for (int word = 0; word < BLOCK_WORDS; word++) {
            words[block + word] |= bitsOf(fingerprint, word);
        }
    }

    /** {@code bits} holds the fingerprint's {@link #bitsOf} for each word, from {@code at} on. */
    boolean mightHold(long fingerprint, long[] bits, int at) {
        int block = blockOf(fingerprint);
        long missing = (bits[at] & ~words[block])
                | (bits[at + 1] & ~words[block + 1])
                | (bits[at + 2] & ~words[block + 2])
                | (bits[at + 3] & ~words[block + 3]);
        return missing == 0;
    }

    /** It rises with the fingerprint, so a run that is sealed in order fills its filter in order. */
    private int blockOf(long fingerprint) {
        return (int) (((fingerprint >>> 32) * blocks) >>> 32) * BLOCK_WORDS;
    }
}
