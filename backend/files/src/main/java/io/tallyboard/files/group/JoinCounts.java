package io.tallyboard.files.group;

import io.tallyboard.core.event.Event;

/** What joining a file's rows came to. */
public final class JoinCounts {
    long events;
    long continuations;
    long repeats;
    /** Whether some order has lines of different amounts. */
    boolean amountsVary;

    private long ordersOfOneAmount;

    public long events() {
        return events;
    }

    /** How many rows had no amount of their own, and belonged to an order that had one. */
    public long continuations() {
        return continuations;
    }

    /** How many events were retries of another in the file, or replaced by a higher version. */
    public long repeats() {
        return repeats;
    }

    /** Whether several orders have different products, and no order has different amounts. */
    public boolean amountsLookLikeOrderTotals() {
        return !amountsVary && ordersOfOneAmount > 1;
    }

    void compareLinesOf(Event event) {
        if (event.lines().stream().map(Event.Line::amount).distinct().count() > 1) {
            amountsVary = true;
        } else if (event.amount() > 0
                && event.lines().stream().map(Event.Line::product).distinct().count() > 1) {
            ordersOfOneAmount++;
        }
    }

    void add(JoinCounts other) {
        events += other.events;
        continuations += other.continuations;
        repeats += other.repeats;
        amountsVary |= other.amountsVary;
        ordersOfOneAmount += other.ordersOfOneAmount;
    }
}
