package io.tallyboard.core.window.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Each key's sessions, which never touch one another, by start. Nearly always a key has one, and needs no tree. */
final class SessionIndex {
    private final List<@Nullable Session> newest = new ArrayList<>();
    private final Int2ObjectMap<NavigableMap<Long, Session>> older = new Int2ObjectOpenHashMap<>();

    /** The key's last session that starts at or before this time. */
    @Nullable
    Session floor(int key, long time) {
        Session last = key < newest.size() ? newest.get(key) : null;
        if (last == null || last.start <= time) {
            return last;
        }
        NavigableMap<Long, Session> others = older.get(key);
        Map.Entry<Long, Session> found = others == null ? null : others.floorEntry(time);
        return found == null ? null : found.getValue();
    }

    /** Reads where the key's sessions lie, to have that in the cache. */
    int peek(int key) {
        return key < newest.size() && newest.get(key) != null ? 1 : 0;
    }

    void add(Session session) {
        while (newest.size() <= session.key) {
            newest.add(null);
        }
        Session last = newest.get(session.key);
        if (last == null || last.start < session.start) {
            newest.set(session.key, session);
        }
        if (last != null) {
            Session earlier = last.start < session.start ? last : session;
            older.computeIfAbsent(session.key, unused -> new TreeMap<>()).put(earlier.start, earlier);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    void remove(Session session) {
        NavigableMap<Long, Session> others = older.get(session.key);
        if (others == null) {
            newest.set(session.key, null);
            return;
        }
        if (newest.get(session.key) == session) {
            newest.set(session.key, others.pollLastEntry().getValue());
        } else {
            others.remove(session.start);
        }
        if (others.isEmpty()) {
            older.remove(session.key);
        }
    }

    void forEach(Consumer<Session> visitor) {
        for (Session session : newest) {
            if (session != null) {
                visitor.accept(session);
            }
        }
        older.values().forEach(sessions -> sessions.values().forEach(visitor));
    }
}
