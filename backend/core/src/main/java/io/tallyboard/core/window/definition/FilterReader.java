package io.tallyboard.core.window.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.NumberField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a definition's {@code filter}. */
final class FilterReader {
    private static final String KEY = "filter";
    private static final int MAX_VALUES = 1000;
    private static final BigDecimal STEP = Money.decimal(1);
    private static final BigDecimal LARGEST = Money.decimal(Long.MAX_VALUE);

    private FilterReader() {}

    static Map<String, Condition> read(JsonNode json) {
        if (!json.isObject() || json.size() > Limits.ATTRIBUTES) {
            throw new InvalidField(KEY, "must be an object such as {\"region\":\"EU\",\"amount\":{\"gt\":100}}");
        }
        Map<String, Condition> filter = new HashMap<>();
        for (Map.Entry<String, JsonNode> entry : json.properties()) {
            JsonNode wanted = entry.getValue();
            if (wanted.isObject()) {
                filter.put(FieldNames.numeric(KEY, entry.getKey()), between(wanted));
            } else {
                filter.put(FieldNames.any(KEY, entry.getKey()), oneOf(entry.getKey(), wanted));
            }
        }
        return Map.copyOf(filter);
    }

    private static Condition oneOf(String field, JsonNode wanted) {
        List<String> values = new ArrayList<>();
        for (JsonNode value : wanted.isArray() ? wanted : List.of(wanted)) {
            values.add(textOf(field, value));
        }
        if (values.isEmpty() || values.size() > MAX_VALUES) {
            throw new InvalidField(KEY, "must list from 1 to " + MAX_VALUES + " values for " + field);
        }
        return new Condition.OneOf(List.copyOf(values));
    }

    /** The value as an event would store it. */
    private static String textOf(String field, JsonNode value) {
        if (!value.isValueNode() || value.isNull()) {
            throw new InvalidField(KEY, "must compare " + field + " with text, a number or a boolean");
        }
        if (field.equals("type")) {
            return typeOf(value);
        }
        if (field.equals("amount") || field.equals("quantity") || value.isNumber()) {
            return NumberField.parse(KEY, value.asText()).stripTrailingZeros().toPlainString();
        }
        return Normalizer.normalize(value.asText().strip(), Normalizer.Form.NFC);
    }

    private static String typeOf(JsonNode value) {
        try {
            return EventType.of(value.asText()).label();
        } catch (InvalidField unknown) {
            throw new InvalidField(KEY, "type " + unknown.reason());
        }
    }

    private static Condition between(JsonNode bounds) {
        if (bounds.isEmpty()) {
            throw new InvalidField(KEY, "needs gt, gte, lt or lte in a range");
        }
        BigDecimal min = LARGEST.negate();
        BigDecimal max = LARGEST;
        for (Map.Entry<String, JsonNode> bound : bounds.properties()) {
            BigDecimal number = NumberField.parse(KEY, bound.getValue().asText());
            if (number.abs().compareTo(LARGEST) >= 0) {
                throw new InvalidField(KEY, "has a bound that is out of range: " + Entries.shown(bound.getValue()));
            }
            BigDecimal below = number.setScale(Money.SCALE, RoundingMode.FLOOR);
            BigDecimal above = number.setScale(Money.SCALE, RoundingMode.CEILING);
            switch (bound.getKey()) {
                case "gt" -> min = min.max(below.add(STEP));
                case "gte" -> min = min.max(above);
                case "lt" -> max = max.min(above.subtract(STEP));
                case "lte" -> max = max.min(below);
                default ->
                    throw new InvalidField(
                            KEY, "knows the bounds gt, gte, lt and lte, got " + InvalidField.quote(bound.getKey()));
            }
        }
        return new Condition.Between(min, max);
    }
}
