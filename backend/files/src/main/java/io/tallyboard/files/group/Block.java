package io.tallyboard.files.group;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Events in memory, each with a {@linkplain Part#tag tag}. A block is reused, so that it stays in the cache. */
final class Block {
    final Batch events = new Batch();
    final LongArrayList tags = new LongArrayList();

    private final StableSort sort = new StableSort();

    void add(EventView event, long tag) {
        events.add(event);
        tags.add(tag);
    }

    int size() {
        return tags.size();
    }

    Part partOf(int row) {
        return Part.of(tags.getLong(row));
    }

    long lineOf(int row) {
        return Part.lineOf(tags.getLong(row));
    }

    /** The numbers of the rows in this sequence, at the start of an array that the next call reuses. */
    int[] rowsIn(Sequence sequence) {
        sort.start(size());
        sort.by(tags::getLong);
        sort.by(row -> sequence.keyOf(events.timeOf(row)));
        return sort.order();
    }

    void clear() {
        events.clear();
        tags.clear();
    }
}
