package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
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

    /** A day has two places for its users, 0 and 1, and each save fills the one that is not in force. */
    private record UserParts(int place, int count) {
        byte[] key(long day, int part) {
            return Keys.of(USERS, day, place, part);
        }

        byte[] toBytes() {
            ByteWriter out = new ByteWriter();
            out.writeVarLong(place);
            out.writeVarLong(count);
            return out.toArray();
        }
    }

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

    void users(long day, Consumer<byte[]> parts) {
        UserParts saved = userParts(day);
        for (int part = 0; part < saved.count(); part++) {
            byte[] users = store.get(saved.key(day, part));
            if (users == null) {
                throw StoreException.damaged("some users of a saved day are missing", null);
            }
            parts.accept(users);
        }
    }

    Sums listingSales(long day, long minute) {
        byte[] sales = store.get(Keys.of(LISTING_SALES, day, minute));
        return sales == null ? new Sums() : Sums.read(new ByteReader(sales));
    }

    Saving startSaving(long day) {
        return new Saving(day);
    }

    private UserParts userParts(long day) {
        byte[] saved = store.get(Keys.of(USERS, day));
        if (saved == null) {
            return new UserParts(0, 0);
        }
        ByteReader in = new ByteReader(saved);
        return new UserParts(in.readVarInt(), in.readVarInt());
    }

    private static byte[] bytesOf(long position) {
        ByteWriter out = new ByteWriter();
        out.writeLong(position);
        return out.toArray();
    }

    /** The parts of one day, which one write brings into force so that they always agree. */
    final class Saving {
        private final long day;
        private final Changes changes = new Changes();
        private final UserParts oldUsers;
        private UserParts newUsers;

        private Saving(long day) {
            this.day = day;
            this.oldUsers = userParts(day);
            this.newUsers = new UserParts(1 - oldUsers.place(), 0);
        }

        void summary(DaySummary summary) {
            ByteWriter out = new ByteWriter();
            summary.writeTo(out);
            changes.put(Keys.of(SUMMARIES, day), out.toArray());
        }

        void minutes(byte[] minutes) {
            changes.put(Keys.of(MINUTES, day), minutes);
        }

        /** Takes the next part. They are the bulk of a day, so they are stored as they come. */
        void users(byte[] part) {
            store.write(new Changes().put(newUsers.key(day, newUsers.count()), part));
            newUsers = new UserParts(newUsers.place(), newUsers.count() + 1);
        }

        void listingSales(long minute, Sums sales) {
            ByteWriter out = new ByteWriter((int) (sales.heapBytes() / 4));
            sales.writeTo(out);
            changes.put(Keys.of(LISTING_SALES, day, minute), out.toArray());
        }

        void finish(long position, Footprint footprint) {
            for (int part = 0; part < oldUsers.count(); part++) {
                changes.delete(oldUsers.key(day, part));
            }
            changes.put(Keys.of(USERS, day), newUsers.toBytes());
            ByteWriter out = new ByteWriter();
            out.writeLong(position);
            footprint.writeTo(out);
            store.write(changes.put(Keys.of(POSITIONS, day), out.toArray()));
        }
    }
}
