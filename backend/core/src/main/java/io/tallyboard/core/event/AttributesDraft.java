package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;

/** The attributes of an {@link EventDraft}, packed by name so that the order of fields changes nothing. */
public final class AttributesDraft {
    private static final int MAX_IMPLIED_ZEROS = 30;

    private record Value(byte kind, String text) {}

    private final Map<String, Value> values = new TreeMap<>();

    AttributesDraft() {}

    /** Takes a {@code String}, {@code BigDecimal} or {@code Boolean}. */
    public void put(String name, Object value) {
        String field = InvalidField.shorten(name);
        String cleanName = TextField.clean(field, name, Limits.ATTRIBUTE_NAME_LENGTH);
        if (values.put(cleanName, packed(field, value)) != null) {
            throw new InvalidField(field, "is given twice");
        }
        if (values.size() > Limits.ATTRIBUTES) {
            throw new InvalidField(field, "is past the limit of " + Limits.ATTRIBUTES + " attributes an event");
        }
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(values.size());
        if (!values.isEmpty()) {
            values.forEach((name, value) -> {
                out.writeText(name);
                out.writeByte(value.kind());
                out.writeText(value.text());
            });
        }
    }

    void clear() {
        if (!values.isEmpty()) {
            values.clear();
        }
    }

    private static Value packed(String field, Object value) {
        if (value instanceof BigDecimal number) {
            // One spelling for each number, so that 5 and 5.0 fall in one group.
            String plain = number.stripTrailingZeros().toPlainString();
            if (plain.length() > Math.min(Limits.NUMBER_LENGTH, number.precision() + MAX_IMPLIED_ZEROS)) {
                throw new InvalidField(field, "has too large an exponent; send it as text");
            }
            return new Value(Row.NUMBER, plain);
        }
        if (value instanceof Boolean) {
            return new Value(Row.BOOLEAN, value.toString());
        }
        return new Value(Row.TEXT, TextField.clean(field, value.toString(), Limits.ATTRIBUTE_LENGTH));
    }
}
