package io.tallyboard.files.mapping;

import io.tallyboard.core.event.EventType;
import java.util.Locale;
import java.util.Map;

/** What files call each type of event. */
public final class TypeWords {
    private static final Map<String, EventType> TYPES = Map.of(
            "order", EventType.ORDER,
            "sale", EventType.ORDER,
            "purchase", EventType.ORDER,
            "refund", EventType.REFUND,
            "return", EventType.REFUND,
            "activity", EventType.ACTIVITY);

    private TypeWords() {}

    public static EventType typeOf(String word) {
        EventType type = TYPES.get(word.toLowerCase(Locale.ROOT));
        return type == null ? EventType.of(word) : type;
    }

    static boolean isKnown(String word) {
        return TYPES.containsKey(word.toLowerCase(Locale.ROOT));
    }
}
