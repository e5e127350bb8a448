package io.tallyboard.core.shard;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;

/** What became of the events received in some span of time. The late ones are among the accepted. */
public record IntakeCounts(long accepted, long duplicates, long rejected, long late) {
    public static final IntakeCounts NONE = new IntakeCounts(0, 0, 0, 0);

    public IntakeCounts plus(IntakeCounts other) {
        return new IntakeCounts(
                accepted + other.accepted, duplicates + other.duplicates, rejected + other.rejected, late + other.late);
    }

    static IntakeCounts fromBytes(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        return new IntakeCounts(in.readVarLong(), in.readVarLong(), in.readVarLong(), in.readVarLong());
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.writeVarLong(accepted);
        out.writeVarLong(duplicates);
        out.writeVarLong(rejected);
        out.writeVarLong(late);
        return out.toArray();
    }
}
