package io.tallyboard.core.window;

/**
 * An aggregate of some events. Merging two gives the aggregate of both sets, in whatever order it is done, so the same
 * operation builds a window from panes and an answer from shards.
 */
public interface Mergeable<A> {
    /** Leaves {@code other} as it was: other windows still need it. */
    void merge(A other);
}
