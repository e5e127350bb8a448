package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;

/**
 * Events packed one after another in one array (see {@link Row}), read through an {@link EventView}. The parser, the
 * ledger and Kafka all carry this one form. It only grows, and once handed to another thread it must not.
 */
public final class Batch {
    static final int USUAL_ROW_BYTES = 64;

    private final ByteWriter rows;
    private final IntArrayList starts;

    public Batch() {
        this(256);
    }

    public Batch(int expectedBytes) {
        rows = new ByteWriter(expectedBytes);
        starts = new IntArrayList(expectedBytes / USUAL_ROW_BYTES + 1);
    }

    /** The batch that {@link #toBytes} gave these bytes. */
    public static Batch fromBytes(byte[] bytes) {
        return fromBytes(bytes, 0, bytes.length);
    }

    public static Batch fromBytes(byte[] bytes, int from, int to) {
        Batch batch = new Batch(to - from);
        batch.rows.writeBytes(bytes, from, to);
        for (int start = from; start < to; start += Bytes.getInt(bytes, start)) {
            batch.starts.add(start - from);
        }
        return batch;
    }

    public byte[] toBytes() {
        return rows.toArray();
    }

    /** Writes what {@link #toBytes} gives. */
    public void writeTo(ByteWriter out) {
        out.writeBytes(rows.array(), 0, rows.size());
    }

    public int size() {
        return starts.size();
    }

    public int sizeInBytes() {
        return rows.size();
    }

    /** Copies an event as it is. */
    public void add(EventView event) {
        starts.add(rows.size());
        rows.writeBytes(event.bytes(), event.start(), event.end());
    }

    /** Copies an event that replaces a stored one, giving it this time. */
    public void addEdit(EventView event, long time) {
        int start = rows.size();
        add(event);
        rows.array()[start + Row.FLAGS_AT] = (byte) (event.flags() | Row.EDIT);
        Bytes.setLong(rows.array(), start + Row.TIME_AT, time);
    }

    /** Copies an event, giving it another time of receipt. */
    void addReceivedAt(EventView event, long receivedAt) {
        int start = rows.size();
        add(event);
        Bytes.setLong(rows.array(), start + Row.RECEIVED_AT, receivedAt);
    }

    /** Adds a copy of {@code stored} that takes it back, with the source and time of receipt of the edit. */
    public void addRetraction(EventView stored, EventView edit) {
        int start = rows.size();
        add(stored);
        byte[] bytes = rows.array();
        int flags = (stored.flags() & ~Row.SOURCE_MASK) | (edit.flags() & Row.SOURCE_MASK) | Row.RETRACTION;
        bytes[start + Row.FLAGS_AT] = (byte) flags;
        Bytes.setLong(bytes, start + Row.RECEIVED_AT, edit.receivedAt());
    }

    /** Empties a batch that no other thread has seen, and keeps its room. */
    public void clear() {
        rows.truncate(0);
        starts.clear();
    }

    public List<Event> toEvents() {
        List<Event> events = new ArrayList<>(size());
        EventView view = new EventView();
        for (int row = 0; row < size(); row++) {
            events.add(view.moveTo(this, row).toEvent());
        }
        return events;
    }

    /** An event's time, without the cost of a view. */
    public long timeOf(int row) {
        return Bytes.getLong(rows.array(), starts.getInt(row) + Row.TIME_AT);
    }

    void truncate(int newSize) {
        if (newSize < size()) {
            rows.truncate(starts.getInt(newSize));
            starts.size(newSize);
        }
    }

    byte[] bytes() {
        return rows.array();
    }

    int startOf(int row) {
        return starts.getInt(row);
    }

    /** Opens a row: the caller writes its flags and all that follows, then calls {@link #endRow}. */
    ByteWriter beginRow() {
        starts.add(rows.size());
        rows.writeInt(0);
        return rows;
    }

    void endRow() {
        int start = starts.topInt();
        Bytes.setInt(rows.array(), start, rows.size() - start);
    }
}
