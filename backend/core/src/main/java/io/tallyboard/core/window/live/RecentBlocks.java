package io.tallyboard.core.window.live;

import io.tallyboard.core.window.result.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The blocks last stored, numbered in order, for those who follow a window. Past its bound the oldest are dropped. */
final class RecentBlocks {
    private static final long MAX_BYTES = 4L << 20;
    private static final int OVERHEAD_BYTES = 64;

    private final Deque<Block> blocks = new ArrayDeque<>();
    private long next;
    private long bytes;

    RecentBlocks(long next) {
        this.next = next;
    }

    /** The number that the next block will have. */
    long next() {
        return next;
    }

    void add(Block block) {
        blocks.addLast(block);
        bytes += weightOf(block);
        next++;
        while (bytes > MAX_BYTES) {
            bytes -= weightOf(blocks.removeFirst());
        }
    }

    long heapBytes() {
        return bytes;
    }

    /** Followers who have yet to see them are told of a gap. */
    void forget() {
        blocks.clear();
        bytes = 0;
    }

    boolean hasAllSince(long number) {
        return number <= next && number >= next - blocks.size();
    }

    List<Block> since(long number) {
        return blocks.stream().skip(blocks.size() - (next - number)).toList();
    }

    private static long weightOf(Block block) {
        return (long) OVERHEAD_BYTES + block.bytes().length;
    }
}
