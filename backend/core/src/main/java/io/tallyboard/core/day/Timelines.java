package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import java.util.Arrays;

/**
 * A sorted list of ints for each user, with users numbered from 0. The lists are carved from large pages: a million
 * small arrays would keep the garbage collector busy. A list that outgrows its place moves and leaves the old one unused,
 * which at worst doubles the memory until the day is next loaded.
 */
final class Timelines {
    static final int NONE = -1;

    private static final int FIRST_CAPACITY = 4;
    private static final int FIRST_PAGE_INTS = 64;
    private static final int MAX_PAGE_INTS = 1 << 18;

    private static final int PAGE = 0;
    private static final int OFFSET = 1;
    private static final int SIZE = 2;
    private static final int CAPACITY = 3;
    private static final int HEADER_INTS = 4;

    private int[] headers = new int[8 * HEADER_INTS];
    private int[][] pages = {new int[FIRST_PAGE_INTS]};
    private int lastPage;
    private int usedOfLastPage;
    private long pageInts;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads of prefetch().
    private long prefetched;

    /** Gives an empty list to each user below {@code count} who has none. */
    void ensureUsers(int count) {
        if (count * HEADER_INTS > headers.length) {
            headers = Arrays.copyOf(headers, Math.max(count * HEADER_INTS, headers.length * 2));
        }
    }

    /** In loops this tight the processor waits for many cache misses at once. */
    void prefetch(int[] users, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += headers[users[i] * HEADER_INTS];
        }
        for (int i = 0; i < count; i++) {
            int header = users[i] * HEADER_INTS;
            // Most events go at the end of their list.
            sum += pages[headers[header + PAGE]][headers[header + OFFSET] + Math.max(0, headers[header + SIZE] - 1)];
        }
        prefetched = sum;
    }

    int size(int user) {
        return headers[user * HEADER_INTS + SIZE];
    }

    /** The value at this place in the user's list, or {@link #NONE} just before or after it. */
    int get(int user, int index) {
        int header = user * HEADER_INTS;
        if (index < 0 || index >= headers[header + SIZE]) {
            return NONE;
        }
        return pages[headers[header + PAGE]][headers[header + OFFSET] + index];
    }

    /** Returns the place that the value took. */
    int insert(int user, int value) {
        int header = user * HEADER_INTS;
        int size = headers[header + SIZE];
        if (size == headers[header + CAPACITY]) {
            reserve(user, Math.max(FIRST_CAPACITY, size * 2));
        }
        int[] page = pages[headers[header + PAGE]];
        int start = headers[header + OFFSET];
        int at = start + size;
        if (size > 0 && page[at - 1] > value) {
            int found = Arrays.binarySearch(page, start, at, value);
            at = found >= 0 ? found : -found - 1;
            System.arraycopy(page, at, page, at + 1, start + size - at);
        }
        page[at] = value;
        headers[header + SIZE] = size + 1;
        return at - start;
    }

    /** Returns the place that the value had. */
    int remove(int user, int value) {
        int header = user * HEADER_INTS;
        int[] page = pages[headers[header + PAGE]];
        int start = headers[header + OFFSET];
        int end = start + headers[header + SIZE];
        int at = Arrays.binarySearch(page, start, end, value);
        if (at < 0) {
            throw new IllegalStateException("an edit takes back an event that was never counted");
        }
        System.arraycopy(page, at + 1, page, at, end - at - 1);
        headers[header + SIZE]--;
        return at - start;
    }

    void writeTo(ByteWriter out, int user) {
        int header = user * HEADER_INTS;
        int[] page = pages[headers[header + PAGE]];
        out.writeVarLong(size(user));
        for (int index = 0; index < size(user); index++) {
            out.writeInt(page[headers[header + OFFSET] + index]);
        }
    }

    void readFrom(ByteReader in, int user) {
        int size = in.readVarInt();
        reserve(user, size + 1);
        for (int index = 0; index < size; index++) {
            insert(user, in.readInt());
        }
    }

    /** Moves the user's list to a place with this much room. */
    private void reserve(int user, int capacity) {
        if (usedOfLastPage + capacity > pages[lastPage].length) {
            addPage(capacity);
        }
        int header = user * HEADER_INTS;
        int[] oldPage = pages[headers[header + PAGE]];
        System.arraycopy(oldPage, headers[header + OFFSET], pages[lastPage], usedOfLastPage, headers[header + SIZE]);
        headers[header + PAGE] = lastPage;
        headers[header + OFFSET] = usedOfLastPage;
        headers[header + CAPACITY] = capacity;
        usedOfLastPage += capacity;
    }

    long heapBytes() {
        return (pageInts + headers.length) * Integer.BYTES;
    }

    private void addPage(int atLeast) {
        int length = Math.max(atLeast, Math.min(MAX_PAGE_INTS, pages[lastPage].length * 2));
        if (++lastPage == pages.length) {
            pages = Arrays.copyOf(pages, pages.length * 2);
        }
        pages[lastPage] = new int[length];
        usedOfLastPage = 0;
        pageInts += length;
    }
}
