package io.tallyboard.files.group;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import java.io.Closeable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file's rows, each packed as a small event, on their way to becoming whole events. They are dealt into partitions by
 * identity, so that an order's rows meet wherever they stood. Each partition is then joined and sorted in memory, and
 * the partitions are merged.
 */
public final class Rows implements Closeable {
    private static final int PARTITION_BITS = 8;

    private final Spool spool = new Spool();
    private final List<Spool.Lane> partitions =
            Stream.generate(spool::newLane).limit(1 << PARTITION_BITS).toList();
    private final Refusals refusals = new Refusals();
    private final Batch packed = new Batch();
    private final EventView view = new EventView();

    /** Checks the draft and keeps it. Throws {@link InvalidField} if it is refused. */
    public void add(EventDraft draft, long line, Part part) {
        packed.clear();
        draft.packInto(packed);
        add(view.moveTo(packed, 0), line, part);
    }

    public void add(EventView event, long line, Part part) {
        int partition = (int) (event.identityHash() >>> (Long.SIZE - PARTITION_BITS));
        partitions.get(partition).add(event, part.tag(line));
    }

    public Refusals refusals() {
        return refusals;
    }

    /** Call it once, after the last row. Rows that make no event are added to {@link #refusals}. */
    public SortedEvents join(Sequence sequence, EventRules rules, long receivedAt) {
        List<Partition.Joined> joined = partitions.parallelStream()
                .map(rows -> new Partition(rows, new EventDraft(rules, Source.IMPORT, receivedAt))
                        .joinInto(spool.newLane(), sequence))
                .toList();
        joined.forEach(partition -> refusals.addAll(partition.refusals()));
        return new SortedEvents(joined, sequence, receivedAt);
    }

    @Override
    public void close() {
        spool.close();
    }
}
