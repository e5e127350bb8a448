package io.tallyboard.core.event;

import java.util.Locale;

/** What happened. The ledger stores the ordinal, so new types go last. */
public enum EventType {
    ORDER,
    REFUND,
    ACTIVITY;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name that users write in {@code type}. */
    public String label() {
        return label;
    }

    public static EventType of(String label) {
        for (EventType type : values()) {
            if (type.label.equalsIgnoreCase(label)) {
                return type;
            }
        }
        throw new InvalidField("type", "must be order, refund or activity, got " + InvalidField.quote(label));
    }
}
