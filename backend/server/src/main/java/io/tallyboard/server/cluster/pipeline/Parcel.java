package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.Json;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One record of an internal topic: packed events bound for one partition, and receipts for events that went no further.
 * Each event carries its own source and time of receipt, so reading a parcel again gives the same result.
 *
 * <pre>
 * byte format    int64 time of receipt    varint receipts, each: text JSON    varint events, each: varint line    rows
 * </pre>
 */
final class Parcel {
    private static final byte FORMAT = 1;

    private final long receivedAt;
    private final Batch events;
    private final IntArrayList lines;
    private final List<byte[]> receipts = new ArrayList<>();
    private int receiptBytes;

    Parcel(long receivedAt, Batch events) {
        this(receivedAt, events, new IntArrayList());
    }

    private Parcel(long receivedAt, Batch events, IntArrayList lines) {
        this.receivedAt = receivedAt;
        this.events = events;
        this.lines = lines;
    }

    /** Reads the record that the bundle is on. */
    static Parcel read(Bundle record) {
        byte[] bytes = record.bytes();
        ByteReader in = new ByteReader(bytes, record.start());
        if (in.readByte() != FORMAT) {
            throw new IllegalStateException("the record at offset " + record.offset()
                    + " was written by a newer Tallyboard, or by something else");
        }
        long receivedAt = in.readLong();
        List<byte[]> receipts = new ArrayList<>();
        for (int left = in.readVarInt(); left > 0; left--) {
            int start = in.skipText();
            receipts.add(Arrays.copyOfRange(bytes, start, in.position()));
        }
        int[] lines = new int[in.readVarInt()];
        Arrays.setAll(lines, row -> in.readVarInt());

        Batch events = Batch.fromBytes(bytes, in.position(), record.end());
        Parcel parcel = new Parcel(receivedAt, events, IntArrayList.wrap(lines));
        parcel.receipts.addAll(receipts);
        return parcel;
    }

    byte[] toBytes() {
        ByteWriter head = new ByteWriter();
        head.writeByte(FORMAT);
        head.writeLong(receivedAt);
        head.writeVarLong(receipts.size());
        receipts.forEach(json -> head.writeText(json, 0, json.length));
        head.writeVarLong(lines.size());
        for (int row = 0; row < lines.size(); row++) {
            head.writeVarLong(lines.getInt(row));
        }
        // Of just the right size, so that the rows are copied once.
        ByteWriter whole = new ByteWriter(head.size() + events.sizeInBytes());
        whole.writeBytes(head.array(), 0, head.size());
        events.writeTo(whole);
        return whole.array();
    }

    void add(EventView event, int line) {
        events.add(event);
        lines.add(line);
    }

    void add(Receipt receipt) {
        byte[] json = Json.write(receipt);
        receipts.add(json);
        receiptBytes += json.length;
    }

    int sizeInBytes() {
        return events.sizeInBytes() + receiptBytes;
    }

    Batch events() {
        return events;
    }

    List<Receipt> receipts() {
        return receipts.stream().map(json -> Json.read(json, Receipt.class)).toList();
    }

    Submission toSubmission() {
        return new Submission(receivedAt, events, lines);
    }
}
