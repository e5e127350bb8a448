package io.tallyboard.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing byte array, written in the forms that {@link ByteReader} reads. */
public final class ByteWriter {
    private static final int MAX_VARLONG_BYTES = 10;

    private byte[] bytes;
    private int size;

    public ByteWriter() {
        this(64);
    }

    public ByteWriter(int capacity) {
        bytes = new byte[capacity];
    }

    public void writeByte(int value) {
        makeRoom(1);
        bytes[size++] = (byte) value;
    }

    public void writeInt(int value) {
        makeRoom(Integer.BYTES);
        Bytes.setInt(bytes, size, value);
        size += Integer.BYTES;
    }

    public void writeLong(long value) {
        makeRoom(Long.BYTES);
        Bytes.setLong(bytes, size, value);
        size += Long.BYTES;
    }

    /** Seven bits a byte: short for small numbers, ten bytes for negative ones. */
    public void writeVarLong(long value) {
        makeRoom(MAX_VARLONG_BYTES);
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            bytes[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        bytes[size++] = (byte) rest;
    }

    public void writeBytes(byte[] source, int start, int end) {
        makeRoom(end - start);
        System.arraycopy(source, start, bytes, size, end - start);
        size += end - start;
    }

    /** The length, then the bytes. */
    public void writeText(byte[] utf8, int start, int end) {
        writeVarLong(end - start);
        writeBytes(utf8, start, end);
    }

    public void writeText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        writeText(utf8, 0, utf8.length);
    }

    public int size() {
        return size;
    }

    /** Forgets everything after the first {@code newSize} bytes. */
    public void truncate(int newSize) {
        size = newSize;
    }

    /** The array in use, without a copy. A later write may replace it. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    private void makeRoom(int more) {
        if (more > bytes.length - size) {
            grow(more);
        }
    }

    private void grow(int more) {
        int needed = Math.addExact(size, more);
        bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length * 2));
    }
}
