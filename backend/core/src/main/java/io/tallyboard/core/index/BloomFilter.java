package io.tallyboard.core.index;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Says that a fingerprint is not in a sealed run, for 20 bits an entry, and wrongly says "maybe" about once in 3,000.
 * A fingerprint sets three bits in each of four neighbouring words, so asking costs one trip to memory.
 */
final class BloomFilter {
    static final int BLOCK_WORDS = 4;

    private static final int ENTRIES_PER_BLOCK = 13;
    private static final int PART_WORDS = 32 * 1024;
    private static final long[] MIXERS = {
        0x9E3779B97F4A7C15L, 0xC2B2AE3D27D4EB4FL, 0xD6E8FEB86659FD93L, 0xA0761D6478BD642FL
    };

    private final long blocks;
    private long[] words;
    /** How often it has been halved. */
    private int folds;

    private BloomFilter(int blocks) {
        this.blocks = blocks;
        this.words = new long[blocks * BLOCK_WORDS];
    }

    static BloomFilter forEntries(int count) {
        return new BloomFilter(count / ENTRIES_PER_BLOCK + 1);
    }

    /** Reads the parts that {@link #writeTo} gave, by their numbers. */
    static BloomFilter read(int entries, IntFunction<byte[]> parts) {
        BloomFilter filter = forEntries(entries);
        for (int at = 0; at < filter.words.length; at += PART_WORDS) {
            LongBuffer part = ByteBuffer.wrap(parts.apply(at / PART_WORDS)).asLongBuffer();
            part.get(filter.words, at, part.remaining());
        }
        return filter;
    }

    /** Of a filter that has not been halved. */
    void writeTo(ObjIntConsumer<byte[]> parts) {
        for (int at = 0; at < words.length; at += PART_WORDS) {
            int count = Math.min(PART_WORDS, words.length - at);
            ByteBuffer part = ByteBuffer.allocate(count * Long.BYTES);
            part.asLongBuffer().put(words, at, count);
            parts.accept(part.array(), at / PART_WORDS);
        }
    }

    long heapBytes() {
        return (long) words.length * Long.BYTES;
    }

    /** Lays each pair of blocks on one. It still never says "no" wrongly, but says "maybe" far more often. */
    void halve() {
        int blocksLeft = (words.length / BLOCK_WORDS + 1) / 2;
        long[] folded = new long[blocksLeft * BLOCK_WORDS];
        for (int word = 0; word < words.length; word++) {
            folded[word / BLOCK_WORDS / 2 * BLOCK_WORDS + word % BLOCK_WORDS] |= words[word];
        }
        words = folded;
        folds++;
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
        return (int) (((fingerprint >>> 32) * blocks) >>> (32 + folds)) * BLOCK_WORDS;
    }
}
