package io.tallyboard.core.shard;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.MemoryStore;
import io.tallyboard.core.store.Store;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.function.Predicate;

/** Which stored events an edit has replaced, sorted by event time. */
final class Retractions {
    private static final char RETRACTED = 'x';
    private static final int MAX_UNSAVED = 10_000;

    private final Store derived;
    private Store unsaved = new MemoryStore();
    private int unsavedCount;

    Retractions(Store derived) {
        this.derived = derived;
    }

    void add(EventView retraction, long position) {
        ByteWriter value = new ByteWriter(Long.BYTES);
        value.writeLong(position);
        unsaved.write(new Changes().put(keyOf(retraction), value.toArray()));
        unsavedCount++;
    }

    /** Tells whether an event of {@code [minTime, maxTime]} was replaced before the log position {@code asOf}. */
    Predicate<EventView> among(long minTime, long maxTime, long asOf) {
        LongSet times = new LongOpenHashSet();
        for (Store store : List.of(derived, unsaved)) {
            store.scan(Keys.of(RETRACTED, minTime), Keys.of(RETRACTED, maxTime + 1), (key, value) -> {
                times.add(Keys.number(key, 0));
                return true;
            });
        }
        // Most events are cleared by their time alone.
        return event -> !times.isEmpty() && times.contains(event.time()) && positionOf(keyOf(event)) < asOf;
    }

    void saveIfMany() {
        if (unsavedCount >= MAX_UNSAVED) {
            save();
        }
    }

    void save() {
        Changes changes = new Changes();
        unsaved.scan(Keys.of(RETRACTED), Keys.after(RETRACTED), (key, value) -> {
            changes.put(key, value);
            return true;
        });
        derived.write(changes);
        unsaved = new MemoryStore();
        unsavedCount = 0;
    }

    private long positionOf(byte[] key) {
        byte[] recent = unsaved.get(key);
        byte[] position = recent == null ? derived.get(key) : recent;
        return position == null ? Long.MAX_VALUE : new ByteReader(position).readLong();
    }

    private static byte[] keyOf(EventView event) {
        return Keys.append(Keys.of(RETRACTED, event.time()), event.revisionKey());
    }
}
