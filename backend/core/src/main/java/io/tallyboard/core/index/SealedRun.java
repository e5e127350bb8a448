package io.tallyboard.core.index;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.jspecify.annotations.Nullable;

/** The entries of an older run of the log: on disk, in pages by fingerprint, with only a filter in memory. */
final class SealedRun {
    private static final int ENTRIES_PER_PAGE = 256;
    // A run's keys all sort after those of the run before, so the store never has to rewrite them.
    private static final char RUNS = 'R';
    private static final long HEADER = Long.MAX_VALUE;
    /** The parts of the filter follow the pages. */
    private static final long FILTER = 1L << 32;

    private static final int WRITE_BYTES = 1 << 20;

    private final Store store;
    private final long start;
    private final long end;
    private final int pageBits;
    private final BloomFilter filter;

    private SealedRun(Store store, long start, long end, int entries, BloomFilter filter) {
        this.store = store;
        this.start = start;
        this.end = end;
        this.pageBits = Integer.SIZE - Integer.numberOfLeadingZeros(entries / ENTRIES_PER_PAGE);
        this.filter = filter;
    }

    /** Stores the recent entries, which cover the log up to {@code end}, with the day volumes as of there. */
    static SealedRun seal(RecentRun recent, long end, DayVolumes volumes, Store store) {
        SealedRun run = new SealedRun(store, recent.start(), end, recent.size(), BloomFilter.forEntries(recent.size()));
        run.writePages(recent);
        run.filter.writeTo((bytes, part) -> run.put(FILTER + part, bytes));

        // The header goes last, since it is what makes the run exist.
        ByteWriter header = new ByteWriter();
        header.writeLong(end);
        header.writeVarLong(recent.size());
        volumes.writeTo(header);
        run.put(HEADER, header.toArray());
        store.persist();
        return run;
    }

    /** The stored run that starts here, if there is one. {@code volumes} is then left as of its end. */
    static @Nullable SealedRun load(Store store, long start, DayVolumes volumes) {
        byte[] header = store.get(Keys.of(RUNS, start, HEADER));
        if (header == null) {
            return null;
        }
        ByteReader in = new ByteReader(header);
        long end = in.readLong();
        int entries = in.readVarInt();
        volumes.readFrom(in);
        BloomFilter filter = BloomFilter.read(entries, part -> fetch(store, start, FILTER + part));
        return new SealedRun(store, start, end, entries, filter);
    }

    BloomFilter filter() {
        return filter;
    }

    long end() {
        return end;
    }

    /** Raises the flag of each fingerprint that may be in this run. */
    void screen(long[] fingerprints, long[] filterBits, int count, boolean[] flags) {
        for (int i = 0; i < count; i++) {
            if (filter.mightHold(fingerprints[i], filterBits, i * BloomFilter.BLOCK_WORDS)) {
                flags[i] = true;
            }
        }
    }

    /** Adds the positions of the events that have this fingerprint. */
    void find(long fingerprint, long[] filterBits, LongArrayList positions) {
        if (!filter.mightHold(fingerprint, filterBits, 0)) {
            return;
        }
        byte[] page = fetch(store, start, Entries.range(fingerprint, pageBits));
        for (int at = 0; at < page.length; at += Long.BYTES) {
            long entry = Bytes.getLong(page, at);
            if (Entries.fingerprint(entry) == fingerprint) {
                positions.add(start + Entries.place(entry));
            }
        }
    }

    /** Fills the filter on the way. A few pages go at a time, so that the run is never in memory twice. */
    private void writePages(RecentRun recent) {
        ByteWriter entries = new ByteWriter();
        Changes pages = new Changes();
        for (int page = 0; page < 1 << pageBits; page++) {
            entries.truncate(0);
            recent.forEachIn(page, pageBits, entry -> {
                filter.add(Entries.fingerprint(entry));
                entries.writeLong(entry);
            });
            pages.put(Keys.of(RUNS, start, page), entries.toArray());
            if (pages.expectedBytes() >= WRITE_BYTES) {
                store.write(pages);
                pages = new Changes();
            }
        }
        store.write(pages);
    }

    private void put(long number, byte[] value) {
        store.write(new Changes().put(Keys.of(RUNS, start, number), value));
    }

    private static byte[] fetch(Store store, long start, long number) {
        byte[] value = store.get(Keys.of(RUNS, start, number));
        if (value == null) {
            throw StoreException.damaged("a part of the index is missing", null);
        }
        return value;
    }
}
