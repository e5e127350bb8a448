package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.bytes.Lookups;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers what a day sold. A <em>listing</em> is a category and a product together, so one look-up places a line. Its
 * <em>shelf</em> is the listing under which category totals are kept: the bare category, or, with no category, the
 * listing itself, which the catalogue resolves later.
 */
final class Listings {
    static final int NO_PRODUCT = -1;

    private final Dictionary listings = new Dictionary();
    private final Dictionary products = new Dictionary();
    /** For each listing, its shelf and then its product. */
    private final IntArrayList links = new IntArrayList();

    /** Fills in the ids of packed lines' texts: the category and the product, each with its length. */
    void resolve(Lookups waiting, int[] ids) {
        int[] hashes = waiting.hashes();
        listings.prefetch(hashes, waiting.size());
        for (int i = 0; i < waiting.size(); i++) {
            ids[i] = listings.idOf(waiting.bytes(), waiting.start(i), waiting.end(i), hashes[i]);
        }
        linkNewListings();
    }

    private void linkNewListings() {
        for (int listing = links.size() / 2; listing < listings.size(); listing++) {
            link(listing);
        }
    }

    boolean holds(byte[] bytes, int start, int end) {
        return listings.holds(bytes, start, end);
    }

    long footprint() {
        return Footprint.ofNames(listings.size(), listings.textBytes());
    }

    int shelfOf(int listing) {
        return links.getInt(listing * 2);
    }

    int productOf(int listing) {
        return links.getInt(listing * 2 + 1);
    }

    int size() {
        return listings.size();
    }

    int productCount() {
        return products.size();
    }

    String productName(int product) {
        return products.text(product);
    }

    Shelf shelf(int listing) {
        return Shelf.read(new ByteReader(listings.bytes(), listings.start(shelfOf(listing))));
    }

    Map<Shelf, Long> byName(Sums byShelf) {
        Map<Shelf, Long> named = new HashMap<>();
        byShelf.forEach((shelf, units) -> named.put(shelf(shelf), units));
        return named;
    }

    /** Adds up the shelves that the catalogue puts in one category. */
    static Map<String, Long> byCategory(Map<Shelf, Long> byShelf, Catalogue catalogue) {
        Map<String, Long> sales = new HashMap<>();
        byShelf.forEach((shelf, units) -> sales.merge(shelf.categoryIn(catalogue), units, Math::addExact));
        return sales;
    }

    long heapBytes() {
        return listings.heapBytes() + products.heapBytes() + (long) links.size() * Integer.BYTES;
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(size());
        for (int listing = 0; listing < size(); listing++) {
            out.writeText(listings.bytes(), listings.start(listing), listings.end(listing));
        }
    }

    /** Added in their first order, the listings get their first ids again. */
    void readFrom(ByteReader in, byte[] bytes) {
        for (int count = in.readVarInt(); count > 0; count--) {
            listings.idOf(bytes, in.skipText(), in.position());
        }
        linkNewListings();
    }

    private void link(int listing) {
        byte[] bytes = listings.bytes();
        ByteReader in = new ByteReader(bytes, listings.start(listing));
        int categoryStart = in.skipText();
        int categoryEnd = in.position();
        int productStart = in.skipText();
        boolean hasProduct = in.position() > productStart;
        links.add(listing);
        links.add(hasProduct ? products.idOf(bytes, productStart, in.position()) : NO_PRODUCT);
        if (hasProduct && categoryEnd > categoryStart) {
            ByteWriter bareCategory = new ByteWriter();
            bareCategory.writeText(bytes, categoryStart, categoryEnd);
            bareCategory.writeText("");
            links.set(listing * 2, listings.idOf(bareCategory.array(), 0, bareCategory.size()));
        }
    }

    private static @Nullable String emptyToNull(String text) {
        return text.isEmpty() ? null : text;
    }

    /** A category, or an uncategorised product, or neither. */
    record Shelf(@Nullable String category, @Nullable String product) {
        String categoryIn(Catalogue catalogue) {
            return catalogue.categoryOf(category, product);
        }

        void writeTo(ByteWriter out) {
            out.writeText(category == null ? "" : category);
            out.writeText(product == null ? "" : product);
        }

        static Shelf read(ByteReader in) {
            return new Shelf(emptyToNull(in.readText()), emptyToNull(in.readText()));
        }
    }
}
