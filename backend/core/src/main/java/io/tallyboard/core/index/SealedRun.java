package io.tallyboard.core.index;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;

/** The entries of an older run of the log: on disk, in pages by fingerprint, with only a filter in memory. */
final class SealedRun {
    private static final int ENTRIES_PER_PAGE = 256;
    // A run's keys all sort after those of the run before, so the store never has to rewrite them.
    private static final char RUNS = 'R';
    private static final long HEADER = -1;

    private final Store store;
    private final long start;
    private final long end;
    private final int pageBits;
    private final BloomFilter filter;

    private SealedRun(Store store, long start, long end, int pageBits, BloomFilter filter) {
        this.store = store;
        this.start = start;
        this.end = end;
        this.pageBits = pageBits;
        this.filter = filter;
    }

    /** Stores the recent entries, which cover the log up to {@code end}, with the day volumes as of there. */
    static SealedRun seal(RecentRun recent, long end, DayVolumes volumes, Store store) {
        int pageBits = Integer.SIZE - Integer.numberOfLeadingZeros(recent.size() / ENTRIES_PER_PAGE);
        BloomFilter filter = BloomFilter.forEntries(recent.size());
        ByteWriter[] pages = new ByteWriter[1 << pageBits];
        for (int page = 0; page < pages.length; page++) {
            pages[page] = new ByteWriter((ENTRIES_PER_PAGE + ENTRIES_PER_PAGE / 8) * Long.BYTES);
        }
        for (long entry : recent.slots()) {
            if (entry != 0) {
                filter.add(Entries.fingerprint(entry));
                pages[Entries.range(entry, pageBits)].writeLong(entry);
            }
        }

        ByteWriter header = new ByteWriter(recent.size() * 3);
        header.writeLong(end);
        header.writeVarLong(pageBits);
        filter.writeTo(header);
        volumes.writeTo(header);
        Changes changes = new Changes().put(Keys.of(RUNS, recent.start(), HEADER), header.toArray());
        for (int page = 0; page < pages.length; page++) {
            changes.put(Keys.of(RUNS, recent.start(), page), pages[page].toArray());
        }
        store.write(changes);
        store.persist();
        return new SealedRun(store, recent.start(), end, pageBits, filter);
    }

    /** The stored runs, oldest first. {@code volumes} is left as of the end of the last. */
    static List<SealedRun> loadAll(Store store, DayVolumes volumes) {
        List<SealedRun> runs = new ArrayList<>();
        long start = 0;
        for (byte[] header = store.get(Keys.of(RUNS, start, HEADER));
                header != null;
                header = store.get(Keys.of(RUNS, start, HEADER))) {
            ByteReader in = new ByteReader(header);
            long end = in.readLong();
            runs.add(new SealedRun(store, start, end, in.readVarInt(), BloomFilter.read(in)));
            volumes.readFrom(in);
            start = end;
        }
        return runs;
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
        byte[] page = store.get(Keys.of(RUNS, start, Entries.range(fingerprint, pageBits)));
        if (page == null) {
            throw StoreException.damaged("a page of the index is missing", null);
        }
        for (int at = 0; at < page.length; at += Long.BYTES) {
            long entry = Bytes.getLong(page, at);
            if (Entries.fingerprint(entry) == fingerprint) {
                positions.add(start + Entries.place(entry));
            }
        }
    }
}
