package io.tallyboard.core.store;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Keys made of a one-letter table name and numbers, which sort as the numbers do. */
public final class Keys {
    private Keys() {}

    public static byte[] of(char table, long... numbers) {
        ByteBuffer key = ByteBuffer.allocate(1 + numbers.length * Long.BYTES).put((byte) table);
        for (long number : numbers) {
            key.putLong(number ^ Long.MIN_VALUE);
        }
        return key.array();
    }

    /** The first key after all of a table's. */
    public static byte[] after(char table) {
        return of((char) (table + 1));
    }

    /** The number at {@code index} among those that a key was made {@link #of}. */
    public static long number(byte[] key, int index) {
        return ByteBuffer.wrap(key).getLong(1 + index * Long.BYTES) ^ Long.MIN_VALUE;
    }

    public static byte[] append(byte[] key, byte[] suffix) {
        byte[] longer = Arrays.copyOf(key, key.length + suffix.length);
        System.arraycopy(suffix, 0, longer, key.length, suffix.length);
        return longer;
    }
}
