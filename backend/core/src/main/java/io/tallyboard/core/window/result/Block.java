package io.tallyboard.core.window.result;

import io.tallyboard.core.bytes.ByteReader;
import java.util.function.Consumer;

/**
 * Packed rows whose windows start in one bucket, in the order they were emitted. A million sessions cost a few values
 * in the store this way, not a million.
 *
 * @param bucket the first start that it may hold
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed once made.
public record Block(long bucket, int rows, byte[] bytes) {
    private static final Row.Kind[] KINDS = Row.Kind.values();

    void unpack(Consumer<Row> visitor) {
        ByteReader in = new ByteReader(bytes);
        while (in.hasMore()) {
            Row.Kind kind = KINDS[in.readByte()];
            long start = bucket + in.readVarLong();
            long end = start + in.readVarLong();
            String key = in.readText();
            visitor.accept(new Row(start, end, key, kind, Figures.readFrom(in), 0, 0));
        }
    }
}
