package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.HeapShares;

/** An estimate of the heap that a day takes, in bytes: for its names, for its users, and for everything. */
public record Footprint(long names, long users, long total) {
    static final Footprint NONE = new Footprint(0, 0, 0);

    // Each covers the tables' spare room, and the strings that a read makes of a name.
    private static final int NAME_BYTES = 256;
    private static final int USER_BYTES = 80;
    private static final int EVENT_BYTES = 16;
    private static final int LINE_BYTES = 32;
    private static final int SMALLEST_PACKED_LINE = 4;

    /** What one day may take. */
    public static Footprint limitFor(long heapBytes) {
        long day = new HeapShares(heapBytes).days();
        return new Footprint(day * 5 / 12, day * 5 / 8, day);
    }

    static long ofNames(long count, long textBytes) {
        return count * NAME_BYTES + 4 * textBytes;
    }

    static long ofUsers(long count, long textBytes) {
        return count * USER_BYTES + 2 * textBytes;
    }

    /** What events take whose users and names are known already. */
    static long ofEvents(long count, long lines) {
        return count * EVENT_BYTES + lines * LINE_BYTES;
    }

    /** The most that packed events can add: every user new, and every line a new product in a new category. */
    static Footprint atMost(long events, long lines, long packedBytes) {
        long names = ofNames(2 * lines, 2 * packedBytes);
        long users = ofUsers(events, packedBytes);
        return new Footprint(names, users, names + users + ofEvents(events, lines));
    }

    /** The same, when the lines have not been counted. */
    static Footprint atMost(long events, long packedBytes) {
        return atMost(events, packedBytes / SMALLEST_PACKED_LINE, packedBytes);
    }

    Footprint plus(Footprint other) {
        return new Footprint(names + other.names, users + other.users, total + other.total);
    }

    boolean isWithin(Footprint limit) {
        return names <= limit.names && users <= limit.users && total <= limit.total;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(names);
        out.writeVarLong(users);
        out.writeVarLong(total);
    }

    static Footprint read(ByteReader in) {
        return new Footprint(in.readVarLong(), in.readVarLong(), in.readVarLong());
    }
}
