package io.tallyboard.files.group;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Submission;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The joined partitions, merged into one sequence. It can be gone through once. */
public final class SortedEvents {
    private static final int BATCH_BYTES = 1 << 19;

    private final JoinCounts counts = new JoinCounts();
    private final Sequence sequence;
    private final long receivedAt;
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>();
    private final EventView view = new EventView();

    SortedEvents(List<Partition.Joined> partitions, Sequence sequence, long receivedAt) {
        this.sequence = sequence;
        this.receivedAt = receivedAt;
        for (Partition.Joined partition : partitions) {
            counts.add(partition.counts());
            Cursor cursor = new Cursor(partition.events());
            if (cursor.advance()) {
                cursors.add(cursor);
            }
        }
    }

    /** Some thousands of events with their lines, which are the caller's to keep; null after the last. */
    public @Nullable Submission next() {
        if (cursors.isEmpty()) {
            return null;
        }
        Submission batch = new Submission(receivedAt, BATCH_BYTES + BATCH_BYTES / 8);
        while (!cursors.isEmpty() && batch.events().sizeInBytes() < BATCH_BYTES) {
            Cursor first = cursors.remove();
            batch.add(view.moveTo(first.block.events(), first.row), (int) first.line);
            if (first.advance()) {
                cursors.add(first);
            }
        }
        return batch;
    }

    public JoinCounts counts() {
        return counts;
    }

    private final class Cursor implements Comparable<Cursor> {
        private final Spool.Lane lane;
        private Spool.Block block = new Spool.Block(new Batch(0), new LongArrayList());
        private int row;
        private long key;
        private long line;

        Cursor(Spool.Lane lane) {
            this.lane = lane;
        }

        boolean advance() {
            if (++row >= block.events().size()) {
                Spool.Block next = lane.take();
                if (next == null) {
                    return false;
                }
                block = next;
                row = 0;
            }
            line = block.tags().getLong(row);
            key = sequence == Sequence.BY_TIME ? block.events().timeOf(row) : line;
            return true;
        }

        @Override
        public int compareTo(Cursor other) {
            return key == other.key ? Long.compare(line, other.line) : Long.compare(key, other.key);
        }
    }
}
