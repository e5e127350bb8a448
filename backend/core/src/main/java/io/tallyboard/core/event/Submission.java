package io.tallyboard.core.event;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/** One request's worth of events on its way to the ledger: the valid ones, and the ones already refused. */
public final class Submission {
    private final Batch events;
    private final IntArrayList lines;
    private final Refusals refusals = new Refusals();
    private final long receivedAt;
    private int markedEvents;
    private int markedRefusals;

    public Submission(long receivedAt, int expectedBytes) {
        this(receivedAt, new Batch(expectedBytes), new IntArrayList(expectedBytes / Batch.USUAL_ROW_BYTES + 1));
    }

    /** Takes over events that are packed already, with the line of each. */
    public Submission(long receivedAt, Batch events, IntArrayList lines) {
        this.receivedAt = receivedAt;
        this.events = events;
        this.lines = lines;
    }

    /** Checks and packs events that are already objects, numbering them from 1. */
    public static Submission of(List<Event> events, EventRules rules, Source source, long receivedAt) {
        Submission submission = new Submission(receivedAt, 256);
        EventDraft draft = new EventDraft(rules, source, receivedAt);
        int line = 0;
        for (Event event : events) {
            line++;
            try {
                draft.set(event);
                submission.add(draft, line);
            } catch (InvalidField invalid) {
                submission.refuse(draft, line, invalid);
            }
        }
        return submission;
    }

    /** Packs the draft, or records why it is refused. */
    public void add(EventDraft draft, int line) {
        try {
            draft.packInto(events);
            lines.add(line);
        } catch (InvalidField invalid) {
            refuse(draft, line, invalid);
        }
    }

    /** Takes an event that is packed already. */
    public void add(EventView event, int line) {
        events.add(event);
        lines.add(line);
    }

    public void refuse(EventDraft draft, int line, InvalidField invalid) {
        refusals.add(new Refusal(line, draft.orderId.value(), invalid.field(), invalid.reason()));
    }

    public void mark() {
        markedEvents = events.size();
        markedRefusals = refusals.count();
    }

    /** Forgets the events and refusals that were added since the last {@link #mark}. */
    public void dropSinceMark() {
        events.truncate(markedEvents);
        lines.size(markedEvents);
        refusals.truncate(markedRefusals);
    }

    /** A copy received at another time, for events that were packed long before they could be recorded. */
    public Submission receivedAt(long time) {
        Submission copy = new Submission(time, events.sizeInBytes());
        EventView event = new EventView();
        for (int row = 0; row < events.size(); row++) {
            copy.events.addReceivedAt(event.moveTo(events, row), time);
        }
        copy.lines.addAll(lines);
        copy.refusals.addAll(refusals);
        return copy;
    }

    public Batch events() {
        return events;
    }

    /** Where a row of {@link #events} stood in what was sent. */
    public int lineOf(int row) {
        return lines.getInt(row);
    }

    public Refusals refusals() {
        return refusals;
    }

    public long receivedAt() {
        return receivedAt;
    }
}
