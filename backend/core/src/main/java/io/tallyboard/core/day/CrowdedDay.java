package io.tallyboard.core.day;

import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.LineView;

/** What one write adds to a day that is near its limit. Past the limit for names or users, known ones still get in. */
final class CrowdedDay {
    private static final String ADVICE =
            " that this server's memory allows. Give it a larger heap, and send this again";

    private final Footprint limit;
    // Let in by this write, but not yet booked.
    private final Dictionary newListings = new Dictionary();
    private final Dictionary newUsers = new Dictionary();
    private Footprint added = Footprint.NONE;

    CrowdedDay(Footprint limit) {
        this.limit = limit;
    }

    /** Returns what the write has added so far, or throws {@link InvalidField}. A refund takes no room. */
    Footprint claim(EventView event, DayBook book) {
        if (event.type() == EventType.REFUND) {
            return added;
        }
        Footprint cost = costOf(event, book);
        Footprint after = book.footprint().plus(added).plus(cost);
        if (cost.names() > 0 && after.names() > limit.names()) {
            throw new InvalidField("product", "or its category is new to a day that has all the names" + ADVICE);
        }
        if (cost.users() > 0 && after.users() > limit.users()) {
            throw new InvalidField("user_id", "is new to a day that has all the users" + ADVICE);
        }
        if (after.total() > limit.total()) {
            throw new InvalidField("timestamp", "falls on a day that has all the events" + ADVICE);
        }
        remember(event, cost);
        added = added.plus(cost);
        return added;
    }

    private Footprint costOf(EventView event, DayBook book) {
        byte[] bytes = event.bytes();
        long names = 0;
        int lines = 0;
        for (LineView line = event.lines(); line.next(); lines++) {
            int start = line.listingStart();
            int end = line.productEnd();
            if (!book.listings.holds(bytes, start, end) && !newListings.holds(bytes, start, end)) {
                names += Footprint.ofNames(1, end - start);
            }
        }
        int start = event.userStart();
        int end = event.userEnd();
        boolean newUser = event.hasUser() && !book.hasUser(bytes, start, end) && !newUsers.holds(bytes, start, end);
        long users = newUser ? Footprint.ofUsers(1, end - start) : 0;
        // Half of a name's cost arises only while it is read, and a new user's covers their first events.
        return new Footprint(names, users, names / 2 + users + Footprint.ofEvents(newUser ? 0 : 1, lines));
    }

    private void remember(EventView event, Footprint cost) {
        if (cost.users() > 0) {
            newUsers.idOf(event.bytes(), event.userStart(), event.userEnd());
        }
        for (LineView line = event.lines(); cost.names() > 0 && line.next(); ) {
            newListings.idOf(event.bytes(), line.listingStart(), line.productEnd());
        }
    }
}
