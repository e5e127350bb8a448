package io.tallyboard.core.shard;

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
    private static final byte[] NOTHING = {};
    private static final int MAX_UNSAVED = 10_000;

    private final Store derived;
    private Store unsaved = new MemoryStore();
    private int unsavedCount;

    Retractions(Store derived) {
        this.derived = derived;
    }

    void add(EventView retraction) {
        unsaved.write(new Changes().put(keyOf(retraction), NOTHING));
        unsavedCount++;
    }

    /** Tells whether an event of {@code [minTime, maxTime]} was replaced. Most are cleared by their time alone. */
    Predicate<EventView> among(long minTime, long maxTime) {
        LongSet times = new LongOpenHashSet();
        for (Store store : List.of(derived, unsaved)) {
            store.scan(Keys.of(RETRACTED, minTime), Keys.of(RETRACTED, maxTime + 1), (key, value) -> {
                times.add(Keys.number(key, 0));
                return true;
            });
        }
        return event -> !times.isEmpty() && times.contains(event.time()) && holds(keyOf(event));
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

    private boolean holds(byte[] key) {
        return unsaved.get(key) != null || derived.get(key) != null;
    }

    private static byte[] keyOf(EventView event) {
        return Keys.append(Keys.of(RETRACTED, event.time()), event.revisionKey());
    }
}
