package io.tallyboard.core.index;

import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Where in the log each fingerprint occurs: the newest run in memory, and older ones sealed on disk. */
final class Positions {
    /** How many events are looked up together: enough to overlap their cache misses, few enough to stay cached. */
    static final int BLOCK = 256;

    private final Store store;
    private final int runLength;
    private final long filterBytes;
    private final RecentRun recent = new RecentRun();
    private final List<SealedRun> sealed = new ArrayList<>();
    private final LongArrayList found = new LongArrayList();
    private final long[] filterBits = new long[BLOCK * BloomFilter.BLOCK_WORDS];

    /** The sealed runs' filters may take {@code filterBytes} of heap together. */
    Positions(Store store, int runLength, long filterBytes) {
        this.filterBytes = filterBytes;
        this.store = store;
        this.runLength = runLength;
    }

    /** Goes back to the sealed runs alone, and returns the log position at which they end. */
    long load(DayVolumes volumes, long logHead) {
        volumes.clear();
        sealed.clear();
        long end = 0;
        for (SealedRun run = SealedRun.load(store, end, volumes);
                run != null;
                run = SealedRun.load(store, end, volumes)) {
            keep(run);
            end = run.end();
        }
        recent.restartAt(end);
        if (recent.start() > logHead) {
            throw StoreException.damaged("the index covers more events than the ledger holds", null);
        }
        return recent.start();
    }

    /** Gets ready to find these fingerprints, and flags those that a sealed run may hold. */
    void prepare(long[] fingerprints, int count, boolean[] maybeSealed) {
        Arrays.fill(maybeSealed, 0, count, false);
        if (!sealed.isEmpty()) {
            for (int i = 0; i < count; i++) {
                setFilterBits(fingerprints[i], i);
            }
            sealed.forEach(run -> run.screen(fingerprints, filterBits, count, maybeSealed));
        }
        recent.prefetch(fingerprints, count);
    }

    /** The positions with this fingerprint, newest run first. The list is reused by the next call. */
    LongArrayList find(long fingerprint, boolean searchSealed) {
        found.clear();
        recent.find(fingerprint, found);
        if (searchSealed) {
            setFilterBits(fingerprint, 0);
            for (int run = sealed.size() - 1; run >= 0; run--) {
                sealed.get(run).find(fingerprint, filterBits, found);
            }
        }
        return found;
    }

    void add(long fingerprint, long position) {
        recent.add(fingerprint, position);
    }

    void replace(long fingerprint, long oldPosition, long newPosition) {
        recent.replace(fingerprint, oldPosition, newPosition);
    }

    boolean isSealDue(long end) {
        return end - recent.start() >= runLength;
    }

    void sealIfDue(long end, DayVolumes volumes) {
        if (isSealDue(end)) {
            keep(SealedRun.seal(recent, end, volumes, store));
            recent.restartAt(end);
        }
    }

    /** Past their share of the heap the filters are halved, so a long history costs reads and never the process. */
    private void keep(SealedRun run) {
        sealed.add(run);
        List<BloomFilter> filters = sealed.stream().map(SealedRun::filter).toList();
        long share = Math.max(filterBytes, (long) filters.size() * BloomFilter.BLOCK_WORDS * Long.BYTES);
        while (filters.stream().mapToLong(BloomFilter::heapBytes).sum() > share) {
            Collections.max(filters, Comparator.comparingLong(BloomFilter::heapBytes))
                    .halve();
        }
    }

    private void setFilterBits(long fingerprint, int slot) {
        for (int word = 0; word < BloomFilter.BLOCK_WORDS; word++) {
            filterBits[slot * BloomFilter.BLOCK_WORDS + word] = BloomFilter.bitsOf(fingerprint, word);
        }
    }
}
