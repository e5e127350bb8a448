package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where saved days lie in the derived store. A day is in parts, so that a read fetches only what it needs. */
final class DayArchive {
    private static final char SUMMARIES = 'd';
    private static final char MINUTES = 'm';
    private static final char LISTING_SALES = 'l';
    private static final char USERS = 'u';
    private static final char POSITIONS = 'p';
    /** In {@link #POSITIONS}, stands for all days together. */
    private static final long ALL_DAYS = Long.MIN_VALUE;

    private final Store store;

    DayArchive(Store store) {
        this.store = store;
    }

    /** The log position up to which every day is saved. */
    long savedThrough() {
        byte[] position = store.get(Keys.of(POSITIONS, ALL_DAYS));
        return position == null ? 0 : new ByteReader(position).readLong();
    }

    void markSavedThrough(long position) {
        store.write(new Changes().put(Keys.of(POSITIONS, ALL_DAYS), bytesOf(position)));
    }

    /** Each saved day's start, with the log position up to which it is saved. */
    NavigableMap<Long, Long> savedDays() {
        NavigableMap<Long, Long> days = new TreeMap<>();
        store.scan(Keys.of(POSITIONS, ALL_DAYS + 1), Keys.after(POSITIONS), (key, value) -> {
            days.put(Keys.number(key, 0), new ByteReader(value).readLong());
            return true;
        });
        return days;
    }

    /** It follows the day's position. */
    Footprint footprint(long day) {
        byte[] saved = store.get(Keys.of(POSITIONS, day));
        return saved == null ? Footprint.NONE : Footprint.read(new ByteReader(saved, Long.BYTES));
    }

    DaySummary summary(long day) {
        byte[] summary = store.get(Keys.of(SUMMARIES, day));
        if (summary == null) {
            throw StoreException.damaged("the summary of a saved day is missing", null);
        }
        return DaySummary.read(new ByteReader(summary));
    }

    byte @Nullable [] minutes(long day) {
        return store.get(Keys.of(MINUTES, day));
    }

    byte @Nullable [] users(long day) {
        return store.get(Keys.of(USERS, day));
    }

    Sums listingSales(long day, long minute) {
        byte[] sales = store.get(Keys.of(LISTING_SALES, day, minute));
        return sales == null ? new Sums() : Sums.read(new ByteReader(sales));
    }

    Saving startSaving(long day) {
        return new Saving(day);
    }

    private static byte[] bytesOf(long position) {
        ByteWriter out = new ByteWriter();
        out.writeLong(position);
        return out.toArray();
    }

    /** The parts of one day, stored in one write so that they always agree. */
    final class Saving {
        private final long day;
        private final Changes changes = new Changes();

        private Saving(long day) {
            this.day = day;
        }

        void summary(DaySummary summary) {
            ByteWriter out = new ByteWriter();
            summary.writeTo(out);
            changes.put(Keys.of(SUMMARIES, day), out.toArray());
        }

        void minutes(byte[] minutes) {
            changes.put(Keys.of(MINUTES, day), minutes);
        }

        void users(byte[] users) {
            changes.put(Keys.of(USERS, day), users);
        }

        void listingSales(long minute, Sums sales) {
            ByteWriter out = new ByteWriter((int) (sales.heapBytes() / 4));
            sales.writeTo(out);
            changes.put(Keys.of(LISTING_SALES, day, minute), out.toArray());
        }

        void finish(long position, Footprint footprint) {
            ByteWriter out = new ByteWriter();
            out.writeLong(position);
            footprint.writeTo(out);
            store.write(changes.put(Keys.of(POSITIONS, day), out.toArray()));
        }
    }
}
