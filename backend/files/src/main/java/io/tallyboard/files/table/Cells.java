package io.tallyboard.files.table;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** One row of a table, each cell trimmed. Readers reuse it from row to row. A column past its end is empty. */
public final class Cells {
    private static final byte TEXT = 0;
    private static final byte NUMBER = 1;
    private static final byte REPEATED = 2;

    private char[] chars = new char[96];
    /** Cell {@code i} lies between {@code bounds[first + i]} and the next bound. */
    private int[] bounds = new int[17];

    private byte[] kinds = new byte[16];
    private int first;
    private int size;
    private long line;

    /** Where the row starts: its line, its row of a sheet, or its position in a JSON array, from 1. */
    public long line() {
        return line;
    }

    public int size() {
        return size;
    }

    /** Takes -1 too, for a column that the file does not have. */
    public boolean isEmpty(int column) {
        return column < 0 || column >= size || length(column) == 0;
    }

    public String text(int column) {
        return isEmpty(column) ? "" : new String(chars, start(column), length(column));
    }

    public List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** Whether the format itself says that it is a number, so that a point in it can only be a decimal point. */
    public boolean isNumber(int column) {
        return (kinds[first + column] & NUMBER) != 0;
    }

    /** Whether it belongs to a JSON object as a whole, and was already given with the object's first item. */
    public boolean isRepeated(int column) {
        return !isEmpty(column) && (kinds[first + column] & REPEATED) != 0;
    }

    public boolean hasDigit(int column) {
        for (int at = end(column) - 1; at >= start(column); at--) {
            if (chars[at] >= '0' && chars[at] <= '9') {
                return true;
            }
        }
        return false;
    }

    public char[] chars() {
        return chars;
    }

    public int start(int column) {
        return bounds[first + column];
    }

    public int length(int column) {
        return end(column) - start(column);
    }

    /** Turns the full-width digits and marks of Chinese and Japanese keyboards into ASCII, in a cell that starts with one. */
    public void narrow(int column) {
        if (chars[start(column)] < '！') {
            return;
        }
        for (int at = start(column); at < end(column); at++) {
            if (chars[at] >= '！' && chars[at] <= '～') {
                chars[at] = (char) (chars[at] - '！' + '!');
            }
        }
    }

    boolean isBlankFrom(int column) {
        return column >= size || start(column) == start(size);
    }

    /** Adds the cells of a row after its own. Many rows lie close together that way, and {@link #moveTo} shows each. */
    void append(Cells row) {
        int end = bounds[size];
        int length = row.bounds[row.size];
        makeRoom(row.size, length);
        System.arraycopy(row.chars, 0, chars, end, length);
        for (int cell = 0; cell < row.size; cell++) {
            kinds[size] = row.kinds[cell];
            bounds[++size] = end + row.bounds[cell + 1];
        }
    }

    /** Shows only {@code count} of the cells that were appended, until the next {@link #begin}. */
    Cells moveTo(int firstCell, int count, long itsLine) {
        first = firstCell;
        size = count;
        line = itsLine;
        return this;
    }

    void begin(long newLine) {
        moveTo(0, 0, newLine);
    }

    void add(String text, boolean number, boolean repeated) {
        add(text.toCharArray(), 0, text.length());
        kinds[size - 1] = (byte) ((number ? NUMBER : TEXT) | (repeated ? REPEATED : TEXT));
    }

    void add(char[] text, int start, int length) {
        int from = start;
        int to = start + length;
        while (from < to && isPadding(text[from])) {
            from++;
        }
        while (to > from && isPadding(text[to - 1])) {
            to--;
        }
        int end = bounds[size] + to - from;
        makeRoom(1, to - from);
        System.arraycopy(text, from, chars, bounds[size], to - from);
        kinds[size] = TEXT;
        bounds[++size] = end;
    }

    private int end(int column) {
        return bounds[first + column + 1];
    }

    private void makeRoom(int moreCells, int moreChars) {
        if (bounds[size] + moreChars > chars.length) {
            chars = Arrays.copyOf(chars, (bounds[size] + moreChars) * 2);
        }
        if (size + moreCells > kinds.length) {
            kinds = Arrays.copyOf(kinds, (size + moreCells) * 2);
            bounds = Arrays.copyOf(bounds, kinds.length + 1);
        }
    }

    /** Files joined end to end keep their byte-order marks, and pasted text its invisible spaces. */
    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
    }
}
