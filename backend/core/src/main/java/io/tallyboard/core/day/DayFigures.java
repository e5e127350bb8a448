package io.tallyboard.core.day;

import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Ranking;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectSortedMap;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Windows over one day's minutes. Ranges are {@code [from, to)} of whole minutes, and may reach outside the day. */
public final class DayFigures {
    private final DayBook book;

    DayFigures(DayBook book) {
        this.book = book;
    }

    public Totals totals(long from, long to) {
        return book.minutes.mergeInto(new Totals(), from, to);
    }

    /** Copies of the minutes that have had events, by start. */
    public Map<Long, Totals> minutes(long from, long to) {
        Map<Long, Totals> minutes = new HashMap<>();
        book.minutes.between(from, to).forEach((start, minute) -> {
            Totals copy = new Totals();
            copy.merge(minute);
            minutes.put(start, copy);
        });
        return minutes;
    }

    /** The distinct users of this minute and the four before it, as far as those lie in this day. */
    public long presentAt(long minuteStart) {
        long first = minuteStart - (MinutePane.PRESENCE_MINUTES - 1) * Minutes.MILLIS;
        long present = 0;
        for (Long2ObjectMap.Entry<MinutePane> minute :
                book.minutes.between(first, minuteStart + 1).long2ObjectEntrySet()) {
            present += minute.getValue().arrivalsAfter((int) ((minute.getLongKey() - first) / Minutes.MILLIS));
        }
        return present;
    }

    /** The start of the last minute before {@code to} that has an order. */
    public @Nullable Long lastOrderMinute(long to) {
        Long2ObjectSortedMap<MinutePane> earlier = book.minutes.between(Long.MIN_VALUE, to);
        while (!earlier.isEmpty()) {
            long last = earlier.lastLongKey();
            if (earlier.get(last).orders > 0) {
                return last;
            }
            earlier = book.minutes.between(Long.MIN_VALUE, last);
        }
        return null;
    }

    public Map<String, Long> salesByCategory(long from, long to, Catalogue catalogue) {
        Sums byShelf = new Sums();
        book.minutes.between(from, to).values().forEach(minute -> byShelf.merge(minute.byShelf));
        return Listings.byCategory(book.listings.byName(byShelf), catalogue);
    }

    /** One category's sales, by the start of each minute that has some. */
    public Map<Long, Long> salesByMinute(long from, long to, String category, Catalogue catalogue) {
        IntPredicate inCategory = inCategory(category, catalogue);
        Map<Long, Long> sales = new HashMap<>();
        book.minutes.between(from, to).forEach((start, minute) -> {
            minute.byShelf.forEach((shelf, units) -> {
                if (inCategory.test(shelf)) {
                    sales.merge(start, units, Math::addExact);
                }
            });
        });
        return sales;
    }

    /**
     * Sales by product, of one category or, given null, of all.
     *
     * @param keep how many of the best to give, or 0 for all, as when the result is still to be merged with others
     */
    public Map<String, Long> salesByProduct(
            long from, long to, @Nullable String category, Catalogue catalogue, int keep) {
        long[] sales = productSums(from, to, category == null ? listing -> true : inCategory(category, catalogue));
        Map<String, Long> byName = new HashMap<>();
        Ranking<Integer> best = new Ranking<>(keep);
        for (int product = 0; product < sales.length; product++) {
            if (sales[product] == 0) {
                continue;
            }
            if (keep == 0) {
                byName.put(book.listings.productName(product), sales[product]);
            } else if (best.mayPlace(sales[product])) {
                best.offer(book.listings.productName(product), sales[product], product);
            }
        }
        best.best().forEach(ranked -> byName.put(ranked.name(), ranked.value()));
        return byName;
    }

    private long[] productSums(long from, long to, IntPredicate wanted) {
        long[] byListing = new long[book.listings.size()];
        book.minutes.between(from, to).forEach((start, minute) -> {
            book.listingSales(start, minute).forEach((listing, units) -> byListing[listing] += units);
        });
        long[] byProduct = new long[book.listings.productCount()];
        for (int listing = 0; listing < byListing.length; listing++) {
            int product = book.listings.productOf(listing);
            if (byListing[listing] != 0 && product != Listings.NO_PRODUCT && wanted.test(listing)) {
                byProduct[product] += byListing[listing];
            }
        }
        return byProduct;
    }

    private IntPredicate inCategory(String category, Catalogue catalogue) {
        Map<Integer, Boolean> byShelf = new HashMap<>();
        IntPredicate isIn =
                shelf -> book.listings.shelf(shelf).categoryIn(catalogue).equals(category);
        return listing -> byShelf.computeIfAbsent(book.listings.shelfOf(listing), isIn::test);
    }
}
