package io.tallyboard.core.window.result;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.window.Mergeable;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import org.HdrHistogram.Histogram;

/**
 * Counts of values in HdrHistogram's buckets, which are right to three digits. Only the buckets in use are kept: a whole
 * histogram for each key of each pane would take hundreds of kilobytes.
 */
public final class Distribution implements Mergeable<Distribution> {
    private static final Histogram BUCKETS = new Histogram(3);
    private static final int BYTES_PER_BUCKET = 32;

    /** By the bucket's value nearest to zero. */
    private final Long2LongOpenHashMap counts = new Long2LongOpenHashMap(2);

    public void add(long value) {
        counts.addTo(Long.signum(value) * BUCKETS.lowestEquivalentValue(Math.abs(value)), 1);
    }

    @Override
    public void merge(Distribution other) {
        other.counts.long2LongEntrySet().fastForEach(entry -> counts.addTo(entry.getLongKey(), entry.getLongValue()));
    }

    /** Undoes a {@link #merge}. */
    public void deduct(Distribution other) {
        other.counts.long2LongEntrySet().fastForEach(entry -> {
            if (counts.addTo(entry.getLongKey(), -entry.getLongValue()) == entry.getLongValue()) {
                counts.remove(entry.getLongKey());
            }
        });
    }

    public long heapBytes() {
        return (counts.size() + 4L) * BYTES_PER_BUCKET;
    }

    /** For each percent, ascending, the smallest value that so many in a hundred are at or below. */
    long[] percentiles(int... percents) {
        long total = counts.values().longStream().sum();
        long[] values = new long[percents.length];
        int found = 0;
        long seen = 0;
        for (long bucket : sortedBuckets()) {
            seen += counts.get(bucket);
            while (found < percents.length && seen * 100 >= total * percents[found]) {
                values[found++] = Long.signum(bucket) * roundestIn(Math.abs(bucket));
            }
        }
        return values;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(counts.size());
        long previous = 0;
        for (long bucket : sortedBuckets()) {
            out.writeVarLong(bucket - previous);
            out.writeVarLong(counts.get(bucket));
            previous = bucket;
        }
    }

    static Distribution readFrom(ByteReader in) {
        Distribution distribution = new Distribution();
        long bucket = 0;
        for (int left = in.readVarInt(); left > 0; left--) {
            bucket += in.readVarLong();
            distribution.counts.put(bucket, in.readVarLong());
        }
        return distribution;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Distribution that && counts.equals(that.counts);
    }

    @Override
    public int hashCode() {
        return counts.hashCode();
    }

    private long[] sortedBuckets() {
        long[] buckets = counts.keySet().toLongArray();
        Arrays.sort(buckets);
        return buckets;
    }

    /** Any value in a bucket may stand for it. With the roundest, 87 ms comes back as 87 and not as 87.0399. */
    private static long roundestIn(long bucket) {
        long highest = BUCKETS.highestEquivalentValue(bucket);
        long roundest = highest;
        for (long step = 10; step <= highest && highest - highest % step >= bucket; step *= 10) {
            roundest = highest - highest % step;
        }
        return roundest;
    }
}
