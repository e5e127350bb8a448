package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.window.Mergeable;

/** Sales by the id of a listing, in an open-addressing table whose ids and sums lie side by side. */
final class Sums implements Mergeable<Sums> {
    /** Receives the sums that are not zero. */
    interface Visitor {
        void visit(int id, long units);
    }

    /** Pairs of id plus one, where zero is a free slot, and sum. */
    private long[] table;

    private int size;

    Sums() {
        this(1);
    }

    Sums(int expectedSize) {
        table = new long[Integer.highestOneBit(Math.max(1, expectedSize)) * 8];
    }

    /** Returns how many bytes the table grew by. */
    long add(int id, long units) {
        int at = slotOf(id);
        table[at + 1] += units;
        if (table[at] != 0) {
            return 0;
        }
        table[at] = id + 1L;
        size++;
        return size * 8L > table.length * 3L ? grow() : 0;
    }

    /** Reads where this id would lie, to have it in the cache. */
    long peek(int id) {
        return table[homeOf(id)];
    }

    @Override
    public void merge(Sums other) {
        other.forEach(this::add);
    }

    void forEach(Visitor visitor) {
        for (int at = 0; at < table.length; at += 2) {
            if (table[at + 1] != 0) {
                visitor.visit((int) table[at] - 1, table[at + 1]);
            }
        }
    }

    long heapBytes() {
        return (long) table.length * Long.BYTES;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(size);
        forEach((id, units) -> {
            out.writeVarLong(id + 1L);
            out.writeVarLong(units);
        });
        out.writeVarLong(0);
    }

    static Sums read(ByteReader in) {
        Sums sums = new Sums(in.readVarInt());
        for (int id = in.readVarInt() - 1; id >= 0; id = in.readVarInt() - 1) {
            sums.add(id, in.readVarLong());
        }
        return sums;
    }

    private int homeOf(int id) {
        int mixed = id * 0x9E3779B9;
        return ((mixed ^ (mixed >>> 16)) << 1) & (table.length - 1);
    }

    private int slotOf(int id) {
        int mask = table.length - 1;
        int at = homeOf(id);
        while (table[at] != 0 && table[at] != id + 1L) {
            at = (at + 2) & mask;
        }
        return at;
    }

    private long grow() {
        long[] old = table;
        table = new long[old.length * 2];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from] != 0) {
                int to = slotOf((int) old[from] - 1);
                table[to] = old[from];
                table[to + 1] = old[from + 1];
            }
        }
        return (long) old.length * Long.BYTES;
    }
}
