package io.tallyboard.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what {@link ByteWriter} wrote. */
public final class ByteReader {
    private byte[] bytes;
    private int position;

    public ByteReader(byte[] bytes) {
        this.bytes = bytes;
    }

    public ByteReader(byte[] bytes, int position) {
        this.bytes = bytes;
        this.position = position;
    }

    public void moveTo(byte[] newBytes, int newPosition) {
        bytes = newBytes;
        position = newPosition;
    }

    public int position() {
        return position;
    }

    public boolean hasMore() {
        return position < bytes.length;
    }

    public byte readByte() {
        return bytes[position++];
    }

    public int readInt() {
        position += Integer.BYTES;
        return Bytes.getInt(bytes, position - Integer.BYTES);
    }

    public long readLong() {
        position += Long.BYTES;
        return Bytes.getLong(bytes, position - Long.BYTES);
    }

    public long readVarLong() {
        int word = position + Integer.BYTES <= bytes.length ? Bytes.getInt(bytes, position) : -1;
        int lastBytes = ~word & 0x80808080;
        if (lastBytes == 0) {
            return readLongVarLong();
        }
        // Up to four bytes, with no branch on how many: the lengths of amounts are too random to predict.
        int bits = Integer.numberOfTrailingZeros(lastBytes) + 1;
        int own = word & (-1 >>> -bits);
        position += bits / Byte.SIZE;
        return (own & 0x7F) | ((own >>> 1) & (0x7F << 7)) | ((own >>> 2) & (0x7F << 14)) | ((own >>> 3) & (0x7F << 21));
    }

    private long readLongVarLong() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** For lengths and counts, which nearly always fit one byte. */
    public int readVarInt() {
        byte first = bytes[position];
        if (first >= 0) {
            position++;
            return first;
        }
        return (int) readLongVarLong();
    }

    public String readText() {
        int start = skipText();
        return new String(bytes, start, position - start, UTF_8);
    }

    /** Steps over a text and returns where its bytes start. They end at the new {@link #position}. */
    public int skipText() {
        int length = readVarInt();
        position += length;
        return position - length;
    }
}
