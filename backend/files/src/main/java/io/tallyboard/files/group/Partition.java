package io.tallyboard.files.group;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.LineJoiner;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.index.Repeats;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** The rows of some identities, in memory, joined into events. */
final class Partition {
    private static final int END = -1;

    /** Its events are sorted, and each is tagged with its line. */
    record Joined(Spool.Lane events, JoinCounts counts) {}

    private final Batch rows;
    private final LongArrayList tags;
    private final EventDraft draft;
    private final EventView head = new EventView();
    private final EventView other = new EventView();
    private final LineJoiner joiner = new LineJoiner();

    private final Batch events;
    private final LongArrayList lines = new LongArrayList();
    private final Refusals refusals = new Refusals();
    private final JoinCounts counts = new JoinCounts();
    private boolean versioned;

    Partition(Spool.Lane lane, EventDraft draft) {
        this.draft = draft;
        Spool.Block all = lane.takeAll();
        rows = all.events();
        tags = all.tags();
        events = new Batch(rows.sizeInBytes());
    }

    Joined joinInto(Spool.Lane sorted, Sequence sequence) {
        int[] next = new int[rows.size()];
        IntArrayList group = new IntArrayList();
        for (int first : chainByIdentity(next)) {
            group.clear();
            for (int row = first; row != END; row = next[row]) {
                group.add(row);
            }
            try {
                join(group);
            } catch (InvalidField invalid) {
                refuse(first, invalid.field(), invalid.reason());
            }
        }
        sortInto(sorted, sequence);
        counts.events = events.size();
        return new Joined(sorted, counts);
    }

    Refusals refusals() {
        return refusals;
    }

    /** Links each row to the next of its identity, and returns the first of each. */
    private int[] chainByIdentity(int[] next) {
        Dictionary identities = new Dictionary();
        ByteWriter identity = new ByteWriter();
        IntArrayList firsts = new IntArrayList();
        // Backwards, so that the last row seen of an identity is its first.
        for (int row = rows.size() - 1; row >= 0; row--) {
            other.moveTo(rows, row);
            versioned |= other.version() != EventView.NO_VERSION;
            identity.truncate(0);
            identity.writeByte(other.type().label().charAt(0));
            identity.writeText(other.bytes(), other.orderIdStart(), other.orderIdEnd());
            identity.writeBytes(other.bytes(), other.eventIdStart(), other.eventIdEnd());
            int id = identities.idOf(identity.array(), 0, identity.size());
            if (id == firsts.size()) {
                firsts.add(END);
            }
            next[row] = firsts.set(id, row);
        }
        return firsts.toIntArray();
    }

    private void join(IntArrayList group) {
        Part part = partOf(group.getInt(0));
        if (group.size() == 1 && part.hasAmount() && part.hasTime()) {
            keep(group.getInt(0));
            return;
        }
        if (versioned) {
            dropReplacedVersions(group);
        }
        switch (part) {
            case UNNAMED -> number(group);
            case WHOLE -> keepFirst(group);
            default -> joinLines(group);
        }
    }

    private void dropReplacedVersions(IntArrayList group) {
        long newest = EventView.NO_VERSION;
        for (int i = 0; i < group.size(); i++) {
            newest = Math.max(newest, other.moveTo(rows, group.getInt(i)).version());
        }
        long kept = newest;
        counts.repeats += group.size();
        group.removeIf(row -> other.moveTo(rows, row).version() < kept);
        counts.repeats -= group.size();
    }

    private void joinLines(IntArrayList group) {
        joiner.clear();
        int firstTimed = END;
        int withAmounts = 0;
        for (int i = 0; i < group.size(); i++) {
            int row = group.getInt(i);
            if (firstTimed == END && partOf(row).hasTime()) {
                firstTimed = row;
            }
            if (partOf(row).hasAmount() && (withAmounts == 0 || partOf(row) != Part.ORDER_TOTAL)) {
                joiner.addLinesOf(other.moveTo(rows, row));
                withAmounts++;
            }
        }
        if (firstTimed == END || withAmounts == 0) {
            String missing = withAmounts == 0 ? "amount" : "timestamp";
            group.forEach(row -> refuse(row, missing, "is empty, and no other row of its order gives one"));
            return;
        }
        joiner.packInto(events, head.moveTo(rows, firstTimed));
        lines.add(lineOf(firstTimed));
        counts.continuations += group.size() - withAmounts;
        if (withAmounts > 1 && !counts.amountsVary) {
            counts.compareLinesOf(other.moveTo(events, events.size() - 1).toEvent());
        }
    }

    private void number(IntArrayList group) {
        keep(group.getInt(0));
        for (int i = 1; i < group.size(); i++) {
            Event event = other.moveTo(rows, group.getInt(i)).toEvent();
            draft.set(event);
            if (event.type() == EventType.ACTIVITY) {
                draft.eventId.set(event.eventId() + "-" + (i + 1));
            } else {
                draft.orderId.set(event.orderId() + "-" + (i + 1));
            }
            draft.packInto(events);
            lines.add(lineOf(group.getInt(i)));
        }
    }

    private void keepFirst(IntArrayList group) {
        int first = group.getInt(0);
        keep(first);
        head.moveTo(rows, first);
        for (int i = 1; i < group.size(); i++) {
            if (Repeats.isRetry(other.moveTo(rows, group.getInt(i)), head)) {
                counts.repeats++;
            } else {
                refuse(
                        group.getInt(i),
                        "order_id",
                        "is on line " + lineOf(first) + " too, with other content. Put the lines of one order together"
                                + " in items, and give an edit a higher version");
            }
        }
    }

    private void sortInto(Spool.Lane sorted, Sequence sequence) {
        long[] keys = new long[events.size()];
        long[] linesAndRows = new long[events.size()];
        for (int row = 0; row < keys.length; row++) {
            keys[row] = sequence == Sequence.BY_TIME ? events.timeOf(row) : lines.getLong(row);
            linesAndRows[row] = lines.getLong(row) << Integer.SIZE | row;
        }
        LongArrays.radixSort(keys, linesAndRows);
        for (long lineAndRow : linesAndRows) {
            sorted.add(other.moveTo(events, (int) lineAndRow), lineAndRow >> Integer.SIZE);
        }
    }

    private void keep(int row) {
        events.add(other.moveTo(rows, row));
        lines.add(lineOf(row));
    }

    private void refuse(int row, String field, String message) {
        refusals.add(new Refusal(lineOf(row), other.moveTo(rows, row).orderId(), field, message));
    }

    private Part partOf(int row) {
        return Part.of(tags.getLong(row));
    }

    private long lineOf(int row) {
        return Part.lineOf(tags.getLong(row));
    }
}
