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
    /** Cell {@code i} lies between {@code bounds[i]} and {@code bounds[i + 1]}. */
    private int[] bounds = new int[17];

    private byte[] kinds = new byte[16];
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
        return column < 0 || column >= size || bounds[column] == bounds[column + 1];
    }

    public String text(int column) {
        return isEmpty(column) ? "" : new String(chars, start(column), length(column));
    }

    public List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** Whether the format itself says that it is a number, so that a point in it can only be a decimal point. */
    public boolean isNumber(int column) {
        return (kinds[column] & NUMBER) != 0;
    }

    /** Whether it belongs to a JSON object as a whole, and was already given with the object's first item. */
    public boolean isRepeated(int column) {
        return !isEmpty(column) && (kinds[column] & REPEATED) != 0;
    }

    public boolean hasDigit(int column) {
        for (int at = bounds[column + 1] - 1; at >= start(column); at--) {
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
        return bounds[column];
    }

    public int length(int column) {
        return bounds[column + 1] - bounds[column];
    }

    /** Turns the full-width digits and marks of Chinese and Japanese keyboards into ASCII, in a cell that starts with one. */
    public void narrow(int column) {
        if (chars[start(column)] < '！') {
            return;
        }
        for (int at = start(column); at < bounds[column + 1]; at++) {
            if (chars[at] >= '！' && chars[at] <= '～') {
                chars[at] = (char) (chars[at] - '！' + '!');
            }
        }
    }

    boolean isBlankFrom(int column) {
        return column >= size || bounds[column] == bounds[size];
    }

    /** Returns how many characters the row has. */
    int copyFrom(Cells other) {
        int length = other.bounds[other.size];
        if (length > chars.length) {
            chars = new char[length];
        }
        if (other.size > kinds.length) {
            kinds = new byte[other.size];
            bounds = new int[other.size + 1];
        }
        System.arraycopy(other.chars, 0, chars, 0, length);
        System.arraycopy(other.bounds, 0, bounds, 0, other.size + 1);
        System.arraycopy(other.kinds, 0, kinds, 0, other.size);
        size = other.size;
        line = other.line;
        return length;
    }

    void begin(long newLine) {
        line = newLine;
        size = 0;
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
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, end * 2);
        }
        if (size == kinds.length) {
            kinds = Arrays.copyOf(kinds, size * 2);
            bounds = Arrays.copyOf(bounds, size * 2 + 1);
        }
        System.arraycopy(text, from, chars, bounds[size], to - from);
        kinds[size] = TEXT;
        bounds[++size] = end;
    }

    /** Files joined end to end keep their byte-order marks, and pasted text its invisible spaces. */
    private static boolean isPadding(char c) {
        return c <= ' ' || (c >= 0xA0 && (Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B'));
    }
}
