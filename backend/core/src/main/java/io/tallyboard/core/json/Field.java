package io.tallyboard.core.json;

import com.fasterxml.jackson.core.io.SerializedString;
import io.tallyboard.core.event.InvalidField;
import java.util.Locale;

/** The fields of an event that have a meaning of their own. Every other one is an attribute. */
public enum Field {
    TYPE,
    ORDER_ID,
    EVENT_ID,
    TIMESTAMP,
    USER_ID,
    VERSION,
    CURRENCY,
    ITEMS,
    ORDER_DISCOUNT,
    CATEGORY,
    PRODUCT,
    QUANTITY,
    UNIT_PRICE,
    AMOUNT,
    OTHER;

    @SuppressWarnings("ImmutableEnumChecker") // It only caches its own encodings.
    final SerializedString encodedName = new SerializedString(name().toLowerCase(Locale.ROOT));

    public static Field named(String name) {
        return switch (name) {
            case "type" -> TYPE;
            case "order_id" -> ORDER_ID;
            case "event_id" -> EVENT_ID;
            case "timestamp" -> TIMESTAMP;
            case "user_id" -> USER_ID;
            case "version" -> VERSION;
            case "currency" -> CURRENCY;
            case "items" -> ITEMS;
            case "order_discount" -> ORDER_DISCOUNT;
            case "category" -> CATEGORY;
            case "product" -> PRODUCT;
            case "quantity" -> QUANTITY;
            case "unit_price" -> UNIT_PRICE;
            case "amount" -> AMOUNT;
            default -> OTHER;
        };
    }

    /** Adds this field to a bit set of those seen. Two amounts in one object are ambiguous, so a repeat is refused. */
    int addTo(int seen, String name) {
        if (isIn(seen) && this != OTHER) {
            throw new InvalidField(name, "is given twice");
        }
        return seen | bit();
    }

    boolean isIn(int seen) {
        return (seen & bit()) != 0;
    }

    @SuppressWarnings("EnumOrdinal") // The bits never leave one object.
    private int bit() {
        return 1 << ordinal();
    }
}
