package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A cursor over neighbouring records of one partition, which {@link Bundler} laid end to end. It is never stored. */
final class Bundle {
    private static final int HEADER_BYTES = 2 * Long.BYTES + Integer.BYTES;

    private final byte[] bytes;
    private final ByteReader in;
    private long offset;
    private long timestamp;
    private int start;
    private int end;

    Bundle(byte[] bytes) {
        this.bytes = bytes;
        this.in = new ByteReader(bytes);
    }

    /** Exactly what {@link #append} writes. */
    static int roomFor(ConsumerRecord<?, byte[]> record) {
        return HEADER_BYTES + valueOf(record).length;
    }

    static void append(ConsumerRecord<?, byte[]> record, ByteWriter out) {
        byte[] value = valueOf(record);
        out.writeLong(record.offset());
        out.writeLong(record.timestamp());
        out.writeInt(value.length);
        out.writeBytes(value, 0, value.length);
    }

    /** Moves to the next record, if there is one. */
    boolean next() {
        in.moveTo(bytes, end);
        if (!in.hasMore()) {
            return false;
        }
        offset = in.readLong();
        timestamp = in.readLong();
        int length = in.readInt();
        start = in.position();
        end = start + length;
        return true;
    }

    long offset() {
        return offset;
    }

    long timestamp() {
        return timestamp;
    }

    /** The record's value is {@code [start, end)} of these. A null value is empty. */
    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    private static byte[] valueOf(ConsumerRecord<?, byte[]> record) {
        return record.value() == null ? new byte[0] : record.value();
    }
}
