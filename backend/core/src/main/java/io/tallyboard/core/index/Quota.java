package io.tallyboard.core.index;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;

/** Has the last word on a new event. What is logged must be replayed at every rebuild, so this is the time to refuse. */
public interface Quota {
    Quota NONE = (event, time) -> {};

    /** Takes room for an event that will be booked at {@code time}, or throws {@link InvalidField}. */
    void claim(EventView event, long time);
}
