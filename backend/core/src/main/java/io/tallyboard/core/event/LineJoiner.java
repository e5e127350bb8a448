package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;

/** Makes one event of several packed ones, such as a file's rows of one order, without unpacking them. */
public final class LineJoiner {
    private final ByteWriter lines = new ByteWriter();
    private int lineCount;
    private long total;

    public void clear() {
        lines.truncate(0);
        lineCount = 0;
        total = 0;
    }

    /** Throws {@link InvalidField} once the lines are more than one event may have. */
    public void addLinesOf(EventView part) {
        LineView line = part.lines();
        int start = line.position();
        while (line.next()) {
            BasketDraft.checkRoomAfter(lineCount++);
            total = BasketDraft.withinLimit(total + line.amount());
        }
        lines.writeBytes(part.bytes(), start, line.position());
    }

    /** Adds an event that is {@code head} in all but its lines, which are the ones gathered. */
    public void packInto(Batch batch, EventView head) {
        ByteWriter row = batch.beginRow();
        row.writeBytes(head.bytes(), head.start() + Row.FLAGS_AT, head.userEnd());
        row.writeVarLong(lineCount);
        row.writeBytes(lines.array(), 0, lines.size());
        row.writeBytes(head.bytes(), head.lines().skipAll(), head.end());
        batch.endRow();
    }
}
