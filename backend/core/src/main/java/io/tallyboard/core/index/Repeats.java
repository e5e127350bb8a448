package io.tallyboard.core.index;

import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.core.event.Source;
import java.time.Instant;

/** What it means when an identity comes again. */
public final class Repeats {
    private static final long HOUR_MILLIS = 3_600_000;
    private static final long DAY_MILLIS = 24 * HOUR_MILLIS;

    private Repeats() {}

    /** True for an edit, false for a duplicate. Throws for a conflict, which must never be dropped in silence. */
    static boolean isEdit(EventView sent, EventView stored) {
        if (sent.source() == Source.IMPORT) {
            if (!importAgrees(sent, stored)) {
                throw refusal(sent, stored, "An import never changes what is stored");
            }
            return false;
        }
        if (sent.version() != stored.version()) {
            return sent.version() > stored.version();
        }
        // A shop's versions follow its content, so only a changed exchange rate can make its retry differ.
        if (sent.source() != Source.SHOP && !isRetry(sent, stored)) {
            throw refusal(
                    sent,
                    stored,
                    "Send the lines of one order together in items, an edit with a higher version,"
                            + " and a new id for a new one: ids must not be reused");
        }
        return false;
    }

    /** Whether two events of one identity and version say the same. */
    public static boolean isRetry(EventView sent, EventView stored) {
        return (sent.wasTimedNow() || isWithin(HOUR_MILLIS, sent, stored))
                && sent.hasUserOf(stored)
                && sent.hasLinesOf(stored);
    }

    /**
     * An export tells less than the live event did: often no time of day, other names for the lines, and for a shop's
     * orders another kind of buyer id, or a hash in place of an e-mail address. So only what both are sure to say alike is compared.
     */
    private static boolean importAgrees(EventView sent, EventView stored) {
        if (stored.source() == Source.IMPORT) {
            return isRetry(sent, stored);
        }
        boolean buyersComparable =
                stored.source() == Source.LIVE && sent.hasUser() && stored.hasUser() && !Pseudonyms.replaces(stored);
        return sent.amount() == stored.amount()
                && isWithin(DAY_MILLIS, sent, stored)
                && (!buyersComparable || sent.hasUserOf(stored));
    }

    private static boolean isWithin(long millis, EventView sent, EventView stored) {
        return Math.abs(sent.time() - stored.time()) <= millis;
    }

    private static InvalidField refusal(EventView sent, EventView stored, String advice) {
        String field = sent.type() == EventType.ORDER ? "order_id" : "event_id";
        return new InvalidField(field, "is already stored with " + difference(sent, stored) + ". " + advice);
    }

    /** Names no stored value: whoever may send events may not read them. */
    private static String difference(EventView sent, EventView stored) {
        if (sent.amount() != stored.amount()) {
            return "a different amount than " + Money.format(sent.amount());
        }
        if (!sent.wasTimedNow() && !isWithin(HOUR_MILLIS, sent, stored)) {
            return "a different time than " + Instant.ofEpochMilli(sent.time());
        }
        return sent.hasUserOf(stored) ? "different lines" : "a different buyer";
    }
}
