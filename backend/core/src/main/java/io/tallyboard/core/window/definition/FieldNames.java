package io.tallyboard.core.window.definition;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.json.Field;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Set;

/** Checks the names of the event fields that a definition refers to. */
final class FieldNames {
    private static final Set<Field> UNUSABLE = EnumSet.of(
            Field.TIMESTAMP, Field.VERSION, Field.CURRENCY, Field.ITEMS, Field.ORDER_DISCOUNT, Field.UNIT_PRICE);
    private static final Set<Field> NUMERIC = EnumSet.of(Field.AMOUNT, Field.QUANTITY, Field.OTHER);

    private FieldNames() {}

    /** The name as events store it. */
    static String any(String key, String name) {
        if (UNUSABLE.contains(Field.named(name)) || name.isEmpty() || name.length() > Limits.ATTRIBUTE_NAME_LENGTH) {
            throw new InvalidField(
                    key,
                    "must name type, order_id, event_id, user_id, category, product, quantity, amount or an attribute,"
                            + " got " + InvalidField.quote(name));
        }
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }

    static String numeric(String key, String name) {
        if (!NUMERIC.contains(Field.named(name))) {
            throw new InvalidField(
                    key, "needs a number: amount, quantity or an attribute, got " + InvalidField.quote(name));
        }
        return any(key, name);
    }
}
