package io.tallyboard.core.window.live;

import java.util.ArrayList;
import java.util.List;

/**
 * The times of events that the results do not reflect yet. It keeps a few ranges, and joins the nearest when there are
 * more, so a backfill of any size costs a few recounts.
 */
final class Dirt {
    private static final int MAX_RANGES = 4;

    /** Both ends are included. */
    record Range(long first, long last) {}

    /** Ascending, and apart. */
    private final List<Range> ranges;

    Dirt(List<Range> saved) {
        ranges = new ArrayList<>(saved);
    }

    void mark(long first, long last) {
        int at = 0;
        while (at < ranges.size() && ranges.get(at).last() < first) {
            at++;
        }
        if (at < ranges.size()
                && ranges.get(at).first() <= first
                && ranges.get(at).last() >= last) {
            return;
        }
        ranges.add(at, new Range(first, last));
        while (at + 1 < ranges.size() && gapAfter(at) <= 0) {
            joinWithNext(at);
        }
        if (ranges.size() > MAX_RANGES) {
            joinWithNext(narrowestGap());
        }
    }

    /** The earliest range, joined with those that change some of the same windows. It stays until removed. */
    Range earliest(Reach reach) {
        while (ranges.size() > 1
                && reach.firstStart(ranges.get(1).first())
                        <= reach.lastStart(ranges.get(0).last())) {
            joinWithNext(0);
        }
        return ranges.get(0);
    }

    void removeEarliest() {
        ranges.remove(0);
    }

    void clear() {
        ranges.clear();
    }

    boolean isEmpty() {
        return ranges.isEmpty();
    }

    List<Range> ranges() {
        return List.copyOf(ranges);
    }

    private int narrowestGap() {
        int narrowest = 0;
        for (int i = 1; i + 1 < ranges.size(); i++) {
            if (gapAfter(i) < gapAfter(narrowest)) {
                narrowest = i;
            }
        }
        return narrowest;
    }

    private long gapAfter(int index) {
        return ranges.get(index + 1).first() - ranges.get(index).last();
    }

    private void joinWithNext(int index) {
        Range one = ranges.get(index);
        Range next = ranges.remove(index + 1);
        ranges.set(index, new Range(Math.min(one.first(), next.first()), Math.max(one.last(), next.last())));
    }
}
