package io.tallyboard.files.group;

import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.event.EventView;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.List;
import java.util.stream.Stream;

/** Finds out whether any two rows may have one identity. It keeps only hashes, so it may see a repeat that is none. */
final class Identities {
    /** One set of millions of hashes would miss the cache at every row. A part of them fits. */
    private static final int PART_BITS = 8;

    private final List<LongArrayList> parts =
            Stream.generate(LongArrayList::new).limit(1 << PART_BITS).toList();
    private final LongOpenHashSet ofBlock = new LongOpenHashSet();

    /** Only an order has no event id, so the ids nearly always tell the type too. */
    static long hashOf(EventView event) {
        return Bytes.hash(event.bytes(), event.orderIdStart(), event.eventIdEnd());
    }

    /** One of {@code 1 << bits} numbers, by the bits of a hash that hash tables leave unused. */
    static int partOf(long hash, int bits) {
        return (int) (hash >>> (Long.SIZE - bits));
    }

    /** Takes in a block's rows. Returns false, part way, on finding a repeat among them. */
    boolean addIfDistinct(Block block) {
        ofBlock.clear();
        EventView event = new EventView();
        for (int row = 0; row < block.size(); row++) {
            long hash = hashOf(event.moveTo(block.events, row));
            if (!ofBlock.add(hash)) {
                return false;
            }
            parts.get(partOf(hash, PART_BITS)).add(hash);
        }
        return true;
    }

    boolean areAllDistinct() {
        return parts.parallelStream().allMatch(Identities::areDistinct);
    }

    private static boolean areDistinct(LongArrayList hashes) {
        return new LongOpenHashSet(hashes.elements(), 0, hashes.size(), 0.5f).size() == hashes.size();
    }
}
