package io.tallyboard.files.group;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import io.tallyboard.files.table.Background;
import io.tallyboard.files.table.FileProblem;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A file's rows, each packed as a small event, on their way to becoming whole events. They are dealt into partitions by
 * identity, so that an order's rows meet wherever they stood. Each partition is then joined and sorted in memory, and
 * the partitions are merged.
 */
public final class Rows implements Closeable {
    private static final int PARTITION_BITS = 10;
    private static final int HAND_BYTES = 1 << 20;
    /** Ids spread evenly, so with a 1 GB heap only a 32 GB file, or one id on most of its rows, reaches this. */
    private static final long MAX_PARTITION_BYTES =
            Math.min(Runtime.getRuntime().maxMemory() / 32, 1 << 27);

    private final Spool spool = new Spool();
    private final List<Spool.Lane> partitions =
            Stream.generate(spool::newLane).limit(1 << PARTITION_BITS).toList();
    private final Refusals refusals = new Refusals();
    private final Background dealer = new Background();
    private Spool.Block hand = new Spool.Block(new Batch(), new LongArrayList());

    /** Checks the draft and keeps it. Throws {@link InvalidField} if it is refused. */
    public void add(EventDraft draft, long line, Part part) {
        draft.packInto(hand.events());
        added(line, part);
    }

    public void add(EventView event, long line, Part part) {
        hand.events().add(event);
        added(line, part);
    }

    public Refusals refusals() {
        return refusals;
    }

    /** Call it once, after the last row. Rows that make no event are added to {@link #refusals}. */
    public SortedEvents join(Sequence sequence, EventRules rules, long receivedAt) {
        dealer.await();
        deal(hand);
        List<Partition.Joined> joined = partitions.parallelStream()
                .map(rows -> join(rows, sequence, new EventDraft(rules, Source.IMPORT, receivedAt)))
                .toList();
        return new SortedEvents(joined, sequence, receivedAt);
    }

    @Override
    public void close() {
        try (spool) {
            dealer.await();
        }
    }

    private Partition.Joined join(Spool.Lane rows, Sequence sequence, EventDraft draft) {
        if (rows.spilledBytes() > MAX_PARTITION_BYTES) {
            throw new FileProblem("A great many rows have one and the same order id."
                    + " Check which column is read as the id, and name another with --map order_id=COLUMN.");
        }
        Partition partition = new Partition(rows, draft);
        Partition.Joined joined = partition.joinInto(spool.newLane(), sequence);
        synchronized (refusals) {
            refusals.addAll(partition.refusals());
        }
        return joined;
    }

    private void added(long line, Part part) {
        hand.tags().add(part.tag(line));
        if (hand.events().sizeInBytes() >= HAND_BYTES) {
            Spool.Block full = hand;
            dealer.start(() -> deal(full));
            hand = new Spool.Block(
                    new Batch(HAND_BYTES + HAND_BYTES / 8),
                    new LongArrayList(full.tags().size()));
        }
    }

    private void deal(Spool.Block rows) {
        EventView event = new EventView();
        for (int row = 0; row < rows.events().size(); row++) {
            long hash = event.moveTo(rows.events(), row).identityHash();
            partitions
                    .get((int) (hash >>> (Long.SIZE - PARTITION_BITS)))
                    .add(event, rows.tags().getLong(row));
        }
    }
}
