package io.tallyboard.core.alert;

import java.time.ZoneId;

/** A shop's orders per minute, up to now. Minutes count from the epoch. */
public interface OrderHistory {
    /** How many days before today the rules can use: a week back, from the start of a long window's baseline. */
    int DAYS = 9;

    ZoneId zone();

    /** The minute of the first order, or {@link Long#MAX_VALUE}. What lies before it is unknown, not zero. */
    long firstMinute();

    /** The orders placed in {@code [fromMinute, toMinute)}. */
    long orders(long fromMinute, long toMinute);
}
