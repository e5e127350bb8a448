package io.tallyboard.core.day;

import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;

/** What a summary shows of a day, kept up as events are booked. A year's would otherwise add up half a million minutes. */
final class Takings {
    final Sums byShelf = new Sums();

    private long events;
    private long sales;
    private long orders;
    private long refunds;
    private long buyers;

    /** {@code units} is the event's amount, negative for a retraction. */
    void add(EventView event, long units) {
        events += event.sign();
        if (event.type() == EventType.ORDER) {
            sales += units;
            orders += event.sign();
        } else {
            refunds += units;
        }
    }

    void add(MinutePane saved) {
        events += saved.events;
        sales += saved.sales;
        orders += saved.orders;
        refunds += saved.refunds;
        buyers += saved.buyers;
        byShelf.merge(saved.byShelf);
    }

    void addBuyers(int change) {
        buyers += change;
    }

    DaySummary summary(Listings listings) {
        Totals totals = new Totals();
        totals.events = events;
        totals.sales = sales;
        totals.orders = orders;
        totals.refunds = refunds;
        totals.buyers = buyers;
        return new DaySummary(totals, listings.byName(byShelf));
    }
}
