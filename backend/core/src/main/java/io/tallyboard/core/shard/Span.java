package io.tallyboard.core.shard;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.EventView;

/** What some thousands of neighbouring log rows have in them, so that a recount can pass them over unread. */
final class Span {
    final long start;
    long end;
    long minTime = Long.MAX_VALUE;
    long maxTime = Long.MIN_VALUE;
    long minReceivedAt = Long.MAX_VALUE;
    long maxReceivedAt = Long.MIN_VALUE;
    boolean hasLate;

    Span(long start) {
        this.start = start;
        this.end = start;
    }

    void add(EventView event) {
        minTime = Math.min(minTime, event.time());
        maxTime = Math.max(maxTime, event.time());
        minReceivedAt = Math.min(minReceivedAt, event.receivedAt());
        maxReceivedAt = Math.max(maxReceivedAt, event.receivedAt());
        hasLate = hasLate || event.isLate();
        end++;
    }

    static Span fromBytes(long start, byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        Span span = new Span(start);
        span.end = in.readLong();
        span.minTime = in.readLong();
        span.maxTime = in.readLong();
        span.minReceivedAt = in.readLong();
        span.maxReceivedAt = in.readLong();
        span.hasLate = in.readByte() != 0;
        return span;
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.writeLong(end);
        out.writeLong(minTime);
        out.writeLong(maxTime);
        out.writeLong(minReceivedAt);
        out.writeLong(maxReceivedAt);
        out.writeByte(hasLate ? 1 : 0);
        return out.toArray();
    }
}
