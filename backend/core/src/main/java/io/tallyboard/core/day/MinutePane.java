package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** All that is kept of one minute. */
final class MinutePane extends Totals {
    /** How many minutes back a visitor still counts as present. */
    static final int PRESENCE_MINUTES = 5;

    /**
     * At {@code n}, the events whose user was last seen {@code n} minutes before; the last place also takes all longer
     * absences. From these the distinct users of any five minutes add up, with no set of users.
     */
    final long[] eventsByAbsence = new long[PRESENCE_MINUTES + 1];

    Sums byShelf = new Sums();

    /** Null while it lies in the archive: it is the bulk of a day, and only the top products need it. */
    @Nullable
    Sums byListing;

    boolean listingsUnsaved;

    /** The users seen in this minute but not in the {@code minutes} before it. */
    long arrivalsAfter(int minutes) {
        long arrivals = 0;
        for (int absence = minutes + 1; absence <= PRESENCE_MINUTES; absence++) {
            arrivals += eventsByAbsence[absence];
        }
        return arrivals;
    }

    @Override
    void writeTo(ByteWriter out) {
        super.writeTo(out);
        for (long count : eventsByAbsence) {
            out.writeVarLong(count);
        }
        byShelf.writeTo(out);
    }

    @Override
    void readFrom(ByteReader in) {
        super.readFrom(in);
        for (int absence = 0; absence < eventsByAbsence.length; absence++) {
            eventsByAbsence[absence] = in.readVarLong();
        }
        byShelf = Sums.read(in);
    }
}
