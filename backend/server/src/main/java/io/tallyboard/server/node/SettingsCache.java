package io.tallyboard.server.node;

import java.util.List;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The reading half of {@link Settings}. A host adds where they are stored, and reports each value with {@link #seen}. */
public abstract class SettingsCache implements Settings {
    private record Watch(String prefix, Runnable watcher) {}

    private final NavigableMap<String, String> values = new ConcurrentSkipListMap<>();
    private final List<Watch> watches = new CopyOnWriteArrayList<>();

    @Override
    public @Nullable String get(String key) {
        return values.get(key);
    }

    @Override
    public SortedMap<String, String> list(String prefix) {
        return new TreeMap<>(values.subMap(prefix, prefix + Character.MAX_VALUE));
    }

    @Override
    public synchronized void watch(String prefix, Runnable watcher) {
        watches.add(new Watch(prefix, watcher));
        watcher.run();
    }

    /** Null for a key that was deleted. */
    protected final synchronized void seen(String key, @Nullable String value) {
        if (value == null) {
            values.remove(key);
        } else {
            values.put(key, value);
        }
        for (Watch watch : watches) {
            if (key.startsWith(watch.prefix())) {
                watch.watcher().run();
            }
        }
    }
}
