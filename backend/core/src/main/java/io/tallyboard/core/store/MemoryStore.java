package io.tallyboard.core.store;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A store on the heap, for runs that keep nothing. A reader on another thread may see half of a write. */
public final class MemoryStore implements Store {
    private final NavigableMap<byte[], byte[]> entries = new ConcurrentSkipListMap<>(Arrays::compareUnsigned);

    @Override
    public byte @Nullable [] get(byte[] key) {
        return entries.get(key);
    }

    @Override
    public void scan(byte[] from, byte[] to, Visitor visitor) {
        visit(entries.subMap(from, true, to, false), visitor);
    }

    @Override
    public void scanBackwards(byte[] from, byte[] to, Visitor visitor) {
        visit(entries.subMap(from, true, to, false).descendingMap(), visitor);
    }

    @Override
    public void write(Changes changes) {
        changes.applyTo(new Changes.Target<RuntimeException>() {
            @Override
            public void put(byte[] key, byte[] value) {
                entries.put(key, value);
            }

            @Override
            public void delete(byte[] key) {
                entries.remove(key);
            }

            @Override
            public void deleteRange(byte[] from, byte[] to) {
                entries.subMap(from, to).clear();
            }
        });
    }

    /** A store that holds what this one does now. */
    public MemoryStore copy() {
        MemoryStore copy = new MemoryStore();
        copy.entries.putAll(entries);
        return copy;
    }

    private static void visit(Map<byte[], byte[]> range, Visitor visitor) {
        for (Map.Entry<byte[], byte[]> entry : range.entrySet()) {
            if (!visitor.visit(entry.getKey(), entry.getValue())) {
                return;
            }
        }
    }
}
