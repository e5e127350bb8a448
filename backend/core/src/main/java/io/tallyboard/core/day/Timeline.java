package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import java.util.Arrays;

/**
 * A movable view of one user's record in the {@link Timelines}: their id, their marks in order, and their first order.
 *
 * <pre>int32 size    int32 capacity    int32 first order    int32 length of id    id, padded to 4    int32 marks…</pre>
 */
final class Timeline {
    static final int NONE = -1;

    private static final int CAPACITY_AT = 4;
    private static final int FIRST_ORDER_AT = 8;
    private static final int ID_LENGTH_AT = 12;
    private static final int ID_AT = 16;

    private byte[] page = new byte[0];
    private int start;
    private int marksAt;

    static int bytesFor(int idLength, int capacity) {
        return ID_AT + padded(idLength) + capacity * Integer.BYTES;
    }

    Timeline moveTo(byte[] newPage, int newStart) {
        page = newPage;
        start = newStart;
        marksAt = start + ID_AT + padded(idLength());
        return this;
    }

    /** Lays out an empty record in zeroed bytes, and moves there. */
    void create(byte[] newPage, int newStart, byte[] id, int idStart, int idEnd, int capacity) {
        Bytes.setInt(newPage, newStart + CAPACITY_AT, capacity);
        Bytes.setInt(newPage, newStart + ID_LENGTH_AT, idEnd - idStart);
        System.arraycopy(id, idStart, newPage, newStart + ID_AT, idEnd - idStart);
        moveTo(newPage, newStart);
    }

    /** Copies the record to a larger place, and moves there. */
    void relocate(byte[] newPage, int newStart, int capacity) {
        System.arraycopy(page, start, newPage, newStart, placeOf(size()) - start);
        Bytes.setInt(newPage, newStart + CAPACITY_AT, capacity);
        moveTo(newPage, newStart);
    }

    boolean isOf(byte[] id, int idStart, int idEnd) {
        return Arrays.equals(page, start + ID_AT, start + ID_AT + idLength(), id, idStart, idEnd);
    }

    int idLength() {
        return Bytes.getInt(page, start + ID_LENGTH_AT);
    }

    int size() {
        return Bytes.getInt(page, start);
    }

    boolean isFull() {
        return size() == Bytes.getInt(page, start + CAPACITY_AT);
    }

    /** The earliest order's mark; zero, which is no order's mark, for none. */
    int firstOrder() {
        return Bytes.getInt(page, start + FIRST_ORDER_AT);
    }

    void setFirstOrder(int mark) {
        Bytes.setInt(page, start + FIRST_ORDER_AT, mark);
    }

    /** The mark at this index, or {@link #NONE} just before or after the list. */
    int get(int index) {
        return index < 0 || index >= size() ? NONE : Bytes.getInt(page, placeOf(index));
    }

    /** Returns the index that the mark took. The record must not be full. */
    int insert(int mark) {
        int size = size();
        int index = size;
        if (get(size - 1) > mark) {
            index = firstNotBelow(mark);
            System.arraycopy(page, placeOf(index), page, placeOf(index + 1), (size - index) * Integer.BYTES);
        }
        Bytes.setInt(page, placeOf(index), mark);
        Bytes.setInt(page, start, size + 1);
        return index;
    }

    /** Returns the index that the mark had; of equal marks, the first. */
    int remove(int mark) {
        int index = firstNotBelow(mark);
        if (get(index) != mark) {
            throw new IllegalStateException("an edit takes back an event that was never counted");
        }
        int size = size() - 1;
        System.arraycopy(page, placeOf(index + 1), page, placeOf(index), (size - index) * Integer.BYTES);
        Bytes.setInt(page, start, size);
        return index;
    }

    void writeTo(ByteWriter out) {
        out.writeText(page, start + ID_AT, start + ID_AT + idLength());
        out.writeVarLong(size());
        out.writeInt(firstOrder());
        out.writeBytes(page, marksAt, placeOf(size()));
    }

    private int firstNotBelow(int mark) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (get(middle) < mark) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int placeOf(int index) {
        return marksAt + index * Integer.BYTES;
    }

    private static int padded(int length) {
        return (length + 3) & ~3;
    }
}
