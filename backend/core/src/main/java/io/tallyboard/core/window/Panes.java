package io.tallyboard.core.window;

import it.unimi.dsi.fastutil.longs.Long2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Time cut once. An event updates the one pane that it falls in, and a window is a merge of the panes that it spans, so
 * an event costs the same however many windows hold it. Only panes with events exist.
 */
public final class Panes<P> {
    private final Grid grid;
    private final Supplier<P> empty;
    private final Long2ObjectSortedMap<P> byStart = new Long2ObjectAVLTreeMap<>();

    // Most events fall in the same pane as the one before.
    private @Nullable P last;
    private long lastStart;
    private long lastEnd;

    public Panes(Grid grid, Supplier<P> empty) {
        this.grid = grid;
        this.empty = empty;
    }

    /** The pane that holds this time, made if need be. */
    public P at(long time) {
        P pane = last;
        return pane != null && time >= lastStart && time < lastEnd ? pane : find(time);
    }

    /** A view of the panes that start in {@code [from, to)}, by start. */
    public Long2ObjectSortedMap<P> between(long from, long to) {
        return byStart.subMap(from, Math.max(from, to));
    }

    public Long2ObjectSortedMap<P> all() {
        return byStart;
    }

    /** Takes out the pane that starts at this time. */
    public @Nullable P remove(long start) {
        last = null;
        return byStart.remove(start);
    }

    /** Frees the panes that start before {@code time}. */
    public void dropBefore(long time) {
        while (!byStart.isEmpty() && byStart.firstLongKey() < time) {
            byStart.remove(byStart.firstLongKey());
        }
        last = null;
    }

    /** Merges the panes that start in {@code [from, to)} into {@code window}, and returns it. */
    public <W extends Mergeable<? super P>> W mergeInto(W window, long from, long to) {
        for (P pane : between(from, to).values()) {
            window.merge(pane);
        }
        return window;
    }

    private P find(long time) {
        lastStart = grid.startOf(time);
        lastEnd = grid.endOf(time);
        P pane = byStart.get(lastStart);
        if (pane == null) {
            pane = empty.get();
            byStart.put(lastStart, pane);
        }
        last = pane;
        return pane;
    }
}
