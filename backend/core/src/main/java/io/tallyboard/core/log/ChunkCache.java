package io.tallyboard.core.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The chunks last written or fetched. Retries come soon after their first try, and resent files come in order. */
final class ChunkCache {
    private static final long MAX_BYTES = 4L << 20;
    private static final int OVERHEAD_BYTES = 1024;

    private final NavigableMap<Long, Chunk> byPosition = new TreeMap<>();
    private final Deque<Chunk> oldestFirst = new ArrayDeque<>();
    private long bytes;

    @Nullable
    Chunk find(long position) {
        Map.Entry<Long, Chunk> entry = byPosition.floorEntry(position);
        return entry != null && entry.getValue().holds(position) ? entry.getValue() : null;
    }

    void add(Chunk chunk) {
        byPosition.put(chunk.position(), chunk);
        oldestFirst.addLast(chunk);
        bytes += weightOf(chunk);
        while (bytes > MAX_BYTES) {
            Chunk oldest = oldestFirst.removeFirst();
            byPosition.remove(oldest.position());
            bytes -= weightOf(oldest);
        }
    }

    private static long weightOf(Chunk chunk) {
        return (long) chunk.rows().sizeInBytes() + OVERHEAD_BYTES;
    }
}
