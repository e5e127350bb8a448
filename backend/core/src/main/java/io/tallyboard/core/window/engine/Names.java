package io.tallyboard.core.window.engine;

import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.event.EventView;

/** The numbers that stand for keys and users, so that operators handle no text. */
final class Names {
    /** The empty text: the key of events that have none. */
    static final int NO_KEY = 0;

    private static final int FREE_FROM = 1 << 20;

    final Dictionary users = new Dictionary();
    final Dictionary keys;
    final boolean keysAreUsers;
    private int keptLastTime;

    Names(boolean keysAreUsers) {
        this.keysAreUsers = keysAreUsers;
        this.keys = keysAreUsers ? users : new Dictionary();
        keys.idOf(new byte[0], 0, 0);
    }

    static int userHash(EventView event) {
        return Dictionary.hash(event.bytes(), event.userStart(), event.userEnd());
    }

    int userOf(EventView event, int userHash) {
        return users.idOf(event.bytes(), event.userStart(), event.userEnd(), userHash);
    }

    int keyOf(FieldReader field) {
        return keys.idOf(field.bytes, field.start, field.end);
    }

    /** Freeing only once the names have doubled keeps the cost for each event constant. */
    boolean areWorthFreeing() {
        return size() > Math.max(FREE_FROM, 2L * keptLastTime);
    }

    /** Forgets the names that the census, which listed users, did not meet. */
    void retain(Census census) {
        census.keys.set(NO_KEY);
        keys.retain(census.keys);
        if (!keysAreUsers) {
            users.retain(census.users);
        }
        keptLastTime = size();
    }

    long heapBytes() {
        return keys.heapBytes() + (keysAreUsers ? 0 : users.heapBytes());
    }

    private int size() {
        return keys.size() + (keysAreUsers ? 0 : users.size());
    }
}
