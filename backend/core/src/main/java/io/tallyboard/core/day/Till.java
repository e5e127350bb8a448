package io.tallyboard.core.day;

import static io.tallyboard.core.bytes.Lookups.BLOCK;

import io.tallyboard.core.bytes.Lookups;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;

/**
 * Books the lines of orders under their listings and shelves, a block at a time. The index keeps each day's money far
 * below the range of a {@code long}, so these sums cannot overflow.
 */
final class Till {
    private final Listings listings;
    private final Sums dayByShelf;
    private final Lookups waiting = new Lookups();
    private final long[] amounts = new long[BLOCK];
    private final int[] ids = new int[BLOCK];
    private final int[] shelves = new int[BLOCK];
    private final Sums[] byListing = new Sums[BLOCK];
    private final Sums[] byShelf = new Sums[BLOCK];
    private long grownBytes;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads that only warm the cache.
    private long prefetched;

    Till(Listings listings, Sums dayByShelf) {
        this.dayByShelf = dayByShelf;
        this.listings = listings;
    }

    /** Returns what the order adds to its minute's sales. Call {@link #finish} before moving on to another batch. */
    long add(EventView order, Sums minuteByShelf, Sums minuteByListing) {
        long sales = 0;
        for (LineView line = order.lines(); line.next(); ) {
            int place = waiting.add(order.bytes(), line.listingStart(), line.productEnd());
            amounts[place] = order.sign() * line.amount();
            byListing[place] = minuteByListing;
            byShelf[place] = minuteByShelf;
            sales += amounts[place];
            if (waiting.size() == BLOCK) {
                bookWaiting();
            }
        }
        return sales;
    }

    /** Books what is waiting. Returns how many bytes the sums have grown by since the last call. */
    long finish() {
        bookWaiting();
        long grown = grownBytes;
        grownBytes = 0;
        return grown;
    }

    private void bookWaiting() {
        int count = waiting.size();
        listings.resolve(waiting, ids);
        waiting.clear();
        long sum = 0;
        for (int i = 0; i < count; i++) {
            shelves[i] = listings.shelfOf(ids[i]);
            sum += byListing[i].peek(ids[i]);
        }
        prefetched = sum;
        for (int i = 0; i < count; i++) {
            grownBytes += byListing[i].add(ids[i], amounts[i]);
            grownBytes += byShelf[i].add(shelves[i], amounts[i]);
            grownBytes += dayByShelf.add(shelves[i], amounts[i]);
        }
    }
}
