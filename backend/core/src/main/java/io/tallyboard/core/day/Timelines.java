package io.tallyboard.core.day;

import static io.tallyboard.core.bytes.Lookups.BLOCK;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.bytes.Slots;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Each user's {@link Timeline} of one day. All of a user lies in one record, so an event costs two trips to memory, and
 * the records are carved from large pages, so the garbage collector has nothing to trace. A record that outgrows its
 * place moves and leaves the old one unused, until the day is next loaded.
 */
final class Timelines {
    private static final int FIRST_CAPACITY = 6;
    private static final int PART_BYTES = 256 * 1024;
    private static final int FIRST_PAGE_BYTES = 256;
    /** An address is a page's number and then, in this many bits, a place in it counted in ints. */
    private static final int PLACE_BITS = 18;

    private static final int MAX_PAGE_BYTES = Integer.BYTES << PLACE_BITS;

    private final Slots slots = new Slots();
    private final Timeline timeline = new Timeline();
    private final int[] candidates = new int[BLOCK];
    private byte[][] pages = {new byte[FIRST_PAGE_BYTES]};
    private int lastPage;
    private int usedOfLastPage;
    private long pageBytes;
    private long idBytes;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads that only warm the cache.
    private long prefetched;

    /** The user's timeline, made if need be, with room for one more mark. The next call moves it. */
    Timeline of(byte[] id, int start, int end, int hash) {
        int slot = slotOf(id, start, end, hash);
        if (slots.isFree(slot)) {
            create(slot, hash, id, start, end, FIRST_CAPACITY);
        } else if (timeline.isFull()) {
            int capacity = timeline.size() * 2 + 2;
            int address = allocate(Timeline.bytesFor(end - start, capacity));
            timeline.relocate(pageOf(address), placeOf(address), capacity);
            slots.replace(slot, address);
        }
        return timeline;
    }

    boolean holds(byte[] id, int start, int end) {
        return !slots.isFree(slotOf(id, start, end, Dictionary.hash(id, start, end)));
    }

    /** Pulls the records of a block of users into the cache, with the trips to memory overlapping. */
    void prefetch(int[] hashes, int count) {
        slots.guess(hashes, count, candidates);
        prefetchCandidates(count);
    }

    int size() {
        return slots.size();
    }

    /** The length of all ids together. */
    long idBytes() {
        return idBytes;
    }

    long heapBytes() {
        return pageBytes + slots.heapBytes();
    }

    /** In parts, so that a large day is never in memory twice. Each part starts with the number of users in all. */
    void writeTo(Consumer<byte[]> parts) {
        ByteWriter out = new ByteWriter();
        int[] addresses = slots.values();
        for (int first = 0; first < addresses.length; first += BLOCK) {
            if (out.size() == 0) {
                out.writeVarLong(addresses.length);
            }
            int count = Math.min(BLOCK, addresses.length - first);
            System.arraycopy(addresses, first, candidates, 0, count);
            prefetchCandidates(count);
            for (int i = 0; i < count; i++) {
                timeline.moveTo(pageOf(candidates[i]), placeOf(candidates[i])).writeTo(out);
            }
            if (out.size() >= PART_BYTES || first + count == addresses.length) {
                parts.accept(out.toArray());
                out.truncate(0);
            }
        }
    }

    void readFrom(byte[] saved) {
        ByteReader in = new ByteReader(saved);
        int users = in.readVarInt();
        // They come in the order of their hashes, which would pile up in a table that was still growing.
        slots.makeRoomFor(users);
        while (in.hasMore()) {
            int start = in.skipText();
            int end = in.position();
            int hash = Dictionary.hash(saved, start, end);
            int size = in.readVarInt();
            create(slotOf(saved, start, end, hash), hash, saved, start, end, size + 1);
            timeline.setFirstOrder(in.readInt());
            for (int index = 0; index < size; index++) {
                timeline.insert(in.readInt());
            }
        }
    }

    /** The user's slot, with {@link #timeline} left on their record; or else the free slot where they belong. */
    private int slotOf(byte[] id, int start, int end, int hash) {
        int slot = slots.first(hash);
        while (!slots.isFree(slot)) {
            int address = slots.value(slot);
            if (timeline.moveTo(pageOf(address), placeOf(address)).isOf(id, start, end)) {
                break;
            }
            slot = slots.next(slot, hash);
        }
        return slot;
    }

    private void create(int slot, int hash, byte[] id, int start, int end, int capacity) {
        int address = allocate(Timeline.bytesFor(end - start, capacity));
        timeline.create(pageOf(address), placeOf(address), id, start, end, capacity);
        slots.add(slot, hash, address);
        idBytes += end - start;
    }

    private void prefetchCandidates(int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            byte[] page = pageOf(candidates[i]);
            int place = placeOf(candidates[i]);
            // Most records end in the next cache line.
            sum += page[place] + page[Math.min(place + 63, page.length - 1)];
        }
        prefetched = sum;
    }

    private int allocate(int bytes) {
        if (usedOfLastPage + bytes > pages[lastPage].length) {
            addPage(bytes);
        }
        usedOfLastPage += bytes;
        return (lastPage << PLACE_BITS) | ((usedOfLastPage - bytes) / Integer.BYTES);
    }

    /** A record larger than any page gets one to itself. */
    private void addPage(int atLeast) {
        int length = Math.max(atLeast, Math.min(MAX_PAGE_BYTES, pages[lastPage].length * 2));
        if (++lastPage == pages.length) {
            pages = Arrays.copyOf(pages, pages.length * 2);
        }
        pages[lastPage] = new byte[length];
        usedOfLastPage = 0;
        pageBytes += length;
    }

    private byte[] pageOf(int address) {
        return pages[address >>> PLACE_BITS];
    }

    private static int placeOf(int address) {
        return (address & ((1 << PLACE_BITS) - 1)) * Integer.BYTES;
    }
}
