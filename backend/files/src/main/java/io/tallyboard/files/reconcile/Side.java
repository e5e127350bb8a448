package io.tallyboard.files.reconcile;

import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Pseudonyms;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/**
 * The orders, or the refunds, of either the file or the store, by order id. A million of them cost a few arrays. An
 * order's refunds are added together, since two sources rarely split or number them alike.
 */
final class Side {
    static final long NO_BUYER = 0;
    private static final long ABSENT = -1;

    private final LongArrayList amounts = new LongArrayList();
    private final LongArrayList times = new LongArrayList();
    private final LongArrayList buyers = new LongArrayList();
    private final IntArrayList lines = new IntArrayList();

    /** @param order the number of the event's order id, which both sides share */
    void add(int order, EventView event, int line) {
        while (amounts.size() <= order) {
            amounts.add(ABSENT);
            times.add(0);
            buyers.add(NO_BUYER);
            lines.add(0);
        }
        if (!has(order) || event.time() < time(order)) {
            times.set(order, event.time());
            buyers.set(order, buyerOf(event));
            lines.set(order, line);
        }
        // An order comes twice only if it was edited while the store was being read.
        boolean addsUp = has(order) && event.type() == EventType.REFUND;
        amounts.set(order, event.amount() + (addsUp ? amount(order) : 0));
    }

    boolean has(int order) {
        return order < amounts.size() && amounts.getLong(order) != ABSENT;
    }

    boolean isEmpty() {
        return amounts.isEmpty();
    }

    long amount(int order) {
        return amounts.getLong(order);
    }

    long time(int order) {
        return times.getLong(order);
    }

    /** A hash of the user id, or {@link #NO_BUYER} if there is none to compare. */
    long buyer(int order) {
        return buyers.getLong(order);
    }

    int line(int order) {
        return lines.getInt(order);
    }

    /** The server keeps only a keyed hash of an e-mail address, so one cannot be compared with what is stored. */
    private static long buyerOf(EventView event) {
        return event.hasUser() && !Pseudonyms.replaces(event)
                ? Bytes.hash(event.bytes(), event.userStart(), event.userEnd()) | 1
                : NO_BUYER;
    }
}
