package io.tallyboard.core.store;

import org.jspecify.annotations.Nullable;

/**
 * Sorted keys and values: all that the core knows of storage. Keys compare as unsigned bytes. Any thread may read while
 * one writes. Every method may throw {@link StoreException}.
 */
public interface Store {
    byte @Nullable [] get(byte[] key);

    /** Visits the entries of {@code [from, to)} in key order. */
    void scan(byte[] from, byte[] to, Visitor visitor);

    /** Visits the entries of {@code [from, to)}, the last first. */
    void scanBackwards(byte[] from, byte[] to, Visitor visitor);

    /**
     * Applies all the changes or none. The ledger's store returns once they are durable. A store of derived state may
     * lose its latest writes in a crash, but never an earlier write while keeping a later one.
     */
    void write(Changes changes);

    /** Starts making all writes so far durable, without waiting. */
    default void persist() {}

    /** Receives the entries of a scan. */
    interface Visitor {
        /** Returns whether to go on. */
        boolean visit(byte[] key, byte[] value);
    }
}
