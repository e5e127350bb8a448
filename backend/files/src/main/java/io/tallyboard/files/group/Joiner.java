package io.tallyboard.files.group;

import io.tallyboard.core.bytes.Slots;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.LineJoiner;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Repeats;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** Joins the rows of one partition after another into joined. */
final class Joiner {
    private static final int END = -1;

    private final Block rows = new Block();
    private final Block joined = new Block();
    private final EventDraft draft;
    private final EventView head = new EventView();
    private final EventView other = new EventView();
    private final LineJoiner lines = new LineJoiner();
    private final Refusals refusals = new Refusals();
    private final JoinCounts counts = new JoinCounts();
    private boolean versioned;

    Joiner(long receivedAt) {
        draft = new EventDraft(EventRules.CHECKED_BEFORE, Source.IMPORT, receivedAt);
    }

    /** The events, in a block that the next call reuses. */
    Block join(List<Page> partition) {
        rows.clear();
        joined.clear();
        partition.forEach(page -> page.moveInto(rows));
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
        counts.events += joined.size();
        return joined;
    }

    JoinCounts counts() {
        return counts;
    }

    Refusals refusals() {
        return refusals;
    }

    /** Links each row to the next of its identity, and returns the first of each. */
    private int[] chainByIdentity(int[] next) {
        Slots firsts = new Slots();
        firsts.makeRoomFor(rows.size() / 2);
        // Backwards, so that the last row seen of an identity is its first.
        for (int row = rows.size() - 1; row >= 0; row--) {
            next[row] = putFirst(row, firsts);
        }
        return firsts.values();
    }

    /** Returns the row that was the first of its identity until now. */
    private int putFirst(int row, Slots firsts) {
        versioned |= other.moveTo(rows.events, row).version() != EventView.NO_VERSION;
        int hash = (int) Identities.hashOf(other);
        int slot = firsts.first(hash);
        for (; !firsts.isFree(slot); slot = firsts.next(slot, hash)) {
            int later = firsts.value(slot);
            if (other.hasIdentityOf(head.moveTo(rows.events, later))) {
                firsts.replace(slot, row);
                return later;
            }
        }
        firsts.add(slot, hash, row);
        return END;
    }

    private void join(IntArrayList group) {
        Part part = rows.partOf(group.getInt(0));
        if (group.size() == 1 && part.canStandAlone()) {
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
            newest = Math.max(newest, other.moveTo(rows.events, group.getInt(i)).version());
        }
        long kept = newest;
        counts.repeats += group.size();
        group.removeIf(row -> other.moveTo(rows.events, row).version() < kept);
        counts.repeats -= group.size();
    }

    private void joinLines(IntArrayList group) {
        lines.clear();
        int firstTimed = END;
        int withAmounts = 0;
        for (int i = 0; i < group.size(); i++) {
            int row = group.getInt(i);
            if (firstTimed == END && rows.partOf(row).hasTime()) {
                firstTimed = row;
            }
            if (rows.partOf(row).hasAmount() && (withAmounts == 0 || rows.partOf(row) != Part.ORDER_TOTAL)) {
                lines.addLinesOf(other.moveTo(rows.events, row));
                withAmounts++;
            }
        }
        if (firstTimed == END || withAmounts == 0) {
            String missing = withAmounts == 0 ? "amount" : "timestamp";
            group.forEach(row -> refuse(row, missing, "is empty, and no other row of its order gives one"));
            return;
        }
        lines.packInto(joined.events, head.moveTo(rows.events, firstTimed));
        joined.tags.add(rows.tags.getLong(firstTimed));
        counts.continuations += group.size() - withAmounts;
        if (withAmounts > 1 && !counts.amountsVary) {
            counts.compareLinesOf(other.moveTo(joined.events, joined.size() - 1).toEvent());
        }
    }

    private void number(IntArrayList group) {
        keep(group.getInt(0));
        for (int i = 1; i < group.size(); i++) {
            Event event = other.moveTo(rows.events, group.getInt(i)).toEvent();
            draft.set(event);
            if (event.type() == EventType.ACTIVITY) {
                draft.eventId.set(event.eventId() + "-" + (i + 1));
            } else {
                draft.orderId.set(event.orderId() + "-" + (i + 1));
            }
            draft.packInto(joined.events);
            joined.tags.add(rows.tags.getLong(group.getInt(i)));
        }
    }

    private void keepFirst(IntArrayList group) {
        int first = group.getInt(0);
        keep(first);
        head.moveTo(rows.events, first);
        for (int i = 1; i < group.size(); i++) {
            if (Repeats.isRetry(other.moveTo(rows.events, group.getInt(i)), head)) {
                counts.repeats++;
            } else {
                String advice = "Put the lines of one order together in items, and give an edit a higher version";
                refuse(
                        group.getInt(i),
                        "order_id",
                        "is on line " + rows.lineOf(first) + " too, with other content. " + advice);
            }
        }
    }

    private void keep(int row) {
        joined.add(other.moveTo(rows.events, row), rows.tags.getLong(row));
    }

    private void refuse(int row, String field, String message) {
        refusals.add(
                new Refusal(rows.lineOf(row), other.moveTo(rows.events, row).orderId(), field, message));
    }
}
