package io.tallyboard.core.index;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;

/**
 * Says that a fingerprint is not in a sealed run, for about 16 bits an entry, and wrongly says "maybe" about once in
 * 500. All of a fingerprint's bits lie in two neighbouring words, so asking costs one cache miss.
 */
final class BloomFilter {
    private static final int ENTRIES_PER_BLOCK = 8;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final long[] words;
    private final int blockBits;

    private BloomFilter(int blockBits) {
        this.blockBits = blockBits;
        this.words = new long[2 << blockBits];
    }

    static BloomFilter forEntries(int count) {
        return new BloomFilter(Integer.SIZE - Integer.numberOfLeadingZeros(count / ENTRIES_PER_BLOCK));
    }

    static BloomFilter read(ByteReader in) {
        BloomFilter filter = new BloomFilter(in.readVarInt());
        for (int i = 0; i < filter.words.length; i++) {
            filter.words[i] = in.readLong();
        }
        return filter;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(blockBits);
        for (long word : words) {
            out.writeLong(word);
        }
    }

    void add(long fingerprint) {
        int block = 2 * Entries.range(fingerprint, blockBits);
        long mixed = mix(fingerprint);
        words[block] |= fourBits(mixed >>> 40);
        words[block + 1] |= fourBits(mixed >>> 16);
    }

    boolean mightHold(long fingerprint) {
        int block = 2 * Entries.range(fingerprint, blockBits);
        long mixed = mix(fingerprint);
        long missing = (fourBits(mixed >>> 40) & ~words[block]) | (fourBits(mixed >>> 16) & ~words[block + 1]);
        return missing == 0;
    }

    private static long mix(long fingerprint) {
        return (fingerprint >>> Entries.PLACE_BITS) * MIX;
    }

    /** A shift uses only the low six bits of its distance. */
    private static long fourBits(long source) {
        return (1L << source) | (1L << (source >>> 6)) | (1L << (source >>> 12)) | (1L << (source >>> 18));
    }
}
