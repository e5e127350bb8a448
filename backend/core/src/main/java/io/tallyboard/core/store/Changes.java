package io.tallyboard.core.store;

import java.util.ArrayList;
import java.util.List;

/** Writes that a {@link Store} applies together, in order. */
public final class Changes {
    /** Where changes are carried out. */
    public interface Target<E extends Exception> {
        void put(byte[] key, byte[] value) throws E;

        void delete(byte[] key) throws E;

        void deleteRange(byte[] from, byte[] to) throws E;
    }

    private interface Change {
        <E extends Exception> void applyTo(Target<E> target) throws E;
    }

    private static final int ENTRY_OVERHEAD_BYTES = 16;

    private final List<Change> changes = new ArrayList<>();
    private long putBytes;

    public Changes put(byte[] key, byte[] value) {
        putBytes += key.length + value.length + ENTRY_OVERHEAD_BYTES;
        changes.add(new Change() {
            @Override
            public <E extends Exception> void applyTo(Target<E> target) throws E {
                target.put(key, value);
            }
        });
        return this;
    }

    public Changes delete(byte[] key) {
        changes.add(new Change() {
            @Override
            public <E extends Exception> void applyTo(Target<E> target) throws E {
                target.delete(key);
            }
        });
        return this;
    }

    /** Deletes {@code [from, to)}. */
    public Changes deleteRange(byte[] from, byte[] to) {
        changes.add(new Change() {
            @Override
            public <E extends Exception> void applyTo(Target<E> target) throws E {
                target.deleteRange(from, to);
            }
        });
        return this;
    }

    /** About how much room the changes take, for a store that would otherwise copy them as its buffer grows. */
    public int expectedBytes() {
        return (int) Math.min(Integer.MAX_VALUE, putBytes);
    }

    public boolean isEmpty() {
        return changes.isEmpty();
    }

    public <E extends Exception> void applyTo(Target<E> target) throws E {
        for (Change change : changes) {
            change.applyTo(target);
        }
    }
}
