package io.tallyboard.files.group;

import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.files.table.Relay;
import java.io.Closeable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows, each packed as a small event, on their way to becoming whole events in sequence. Many files have one row
 * an order, so the rows are taken to be {@link LoneRows} until they prove not to be. From then on they are dealt into
 * {@link Partitions}, where an order's rows meet wherever they stood. Both give sorted runs, which are then merged.
 */
public final class Rows implements Closeable {
    static final int BLOCK_BYTES = 1 << 19;

    private final Sequence sequence;
    private final Spool spool;
    private final Partitions partitions;
    private final Refusals refusals = new Refusals();
    private final Relay<Block> relay = new Relay<>(Block::new, this::keep);
    private @Nullable LoneRows loneRows;
    private Block filling = new Block();

    /** Rows beyond about {@code heapBytes} wait in a temporary file. */
    public Rows(Sequence sequence, long heapBytes) {
        this.sequence = sequence;
        spool = new Spool(heapBytes);
        partitions = new Partitions(spool);
        loneRows = new LoneRows(spool, sequence, heapBytes);
    }

    /** Checks the draft and keeps it. Throws {@link InvalidField} if it is refused. */
    public void add(EventDraft draft, long line, Part part) {
        draft.packInto(filling.events);
        filling.tags.add(part.tag(line));
        handOnIfFull();
    }

    public void add(EventView event, long line, Part part) {
        filling.add(event, part.tag(line));
        handOnIfFull();
    }

    public Refusals refusals() {
        return refusals;
    }

    /** Call it once, after the last row. Rows that make no event are added to {@link #refusals}. */
    public SortedEvents join(long receivedAt) {
        relay.finish();
        keep(filling);
        JoinCounts counts = new JoinCounts();
        List<Page> runs;
        if (loneRows != null && loneRows.areAllDistinct()) {
            counts.events = loneRows.count();
            runs = loneRows.takePages();
            loneRows = null;
        } else {
            dealLoneRows();
            runs = partitions.join(sequence, receivedAt, counts, refusals);
        }
        spool.endKeeping();
        return new SortedEvents(runs, counts, sequence, receivedAt);
    }

    @Override
    public void close() {
        relay.close();
        spool.close();
    }

    private void handOnIfFull() {
        if (filling.events.sizeInBytes() >= BLOCK_BYTES) {
            filling = relay.hand(filling);
            filling.clear();
        }
    }

    private void keep(Block block) {
        if (loneRows == null || !loneRows.add(block)) {
            dealLoneRows();
            partitions.deal(block);
        }
    }

    /** No run holds two rows of one identity, so an order's rows still reach their partition in the file's order. */
    private void dealLoneRows() {
        if (loneRows != null) {
            Block block = new Block();
            for (Page page : loneRows.takePages()) {
                block.clear();
                page.moveInto(block);
                partitions.deal(block);
            }
            loneRows = null;
        }
    }
}
