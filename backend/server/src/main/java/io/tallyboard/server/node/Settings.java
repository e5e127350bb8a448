package io.tallyboard.server.node;

import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What the admin has set (windows, targets, the catalogue), as text by key. It is durable and the same on every node.
 * Reads come from memory. Writes block, and when one returns, this node's reads and watchers have seen it.
 */
public interface Settings {
    @Nullable
    String get(String key);

    /** The entries whose key starts with the prefix, by whole key. */
    SortedMap<String, String> list(String prefix);

    void put(String key, String value);

    void delete(String key);

    /** Calls the watcher now, and after each change to a key with this prefix. */
    void watch(String prefix, Runnable watcher);
}
