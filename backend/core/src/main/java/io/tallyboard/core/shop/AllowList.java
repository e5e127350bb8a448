package io.tallyboard.core.shop;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The fields of a payload that may be kept. Every delivery passes through it before it is translated, so a failed one
 * is stored with all that a retry needs, and with nothing that names the buyer.
 */
public final class AllowList {
    /** In place of a value of the wrong shape, which could hold anything. It fails again on a retry. */
    private static final JsonNode WITHHELD = TextNode.valueOf("(withheld)");

    /** Enough for an order with the most lines that one may have. */
    private static final int MAX_VALUES = 250_000;

    private static final String EMAIL = "email";
    private static final AllowList PLAIN_VALUE = new AllowList(Map.of());

    private final Map<String, AllowList> fields;

    private AllowList(Map<String, AllowList> fields) {
        this.fields = fields;
    }

    /** An object, or a list of objects, with these plain values. One named {@code email} is kept as a pseudonym. */
    static AllowList of(String... names) {
        return PLAIN_VALUE.with(PLAIN_VALUE, names);
    }

    /** Adds fields that hold such an object or list. */
    AllowList with(AllowList inside, String... names) {
        Map<String, AllowList> more = new HashMap<>(fields);
        for (String name : names) {
            more.put(name, inside);
        }
        return new AllowList(more);
    }

    /**
     * Of a body that is not JSON nothing is kept, since nothing in it is known to be harmless. What is not kept is never
     * held in memory. Throws {@link InvalidField} if what is kept would take too much.
     */
    public JsonNode keep(byte[] body, UnaryOperator<String> pseudonym) {
        try (JsonParser parser = Json.MAPPER.createParser(body)) {
            return parser.nextToken() == null ? WITHHELD : new Reading(parser, pseudonym).keep(this);
        } catch (IOException | NumberFormatException notJson) {
            return WITHHELD;
        }
    }

    private static final class Reading {
        private final JsonParser parser;
        private final UnaryOperator<String> pseudonym;
        private int values;

        Reading(JsonParser parser, UnaryOperator<String> pseudonym) {
            this.parser = parser;
            this.pseudonym = pseudonym;
        }

        /** Reads the value that the parser is at. */
        JsonNode keep(AllowList allowed) throws IOException {
            if (++values > MAX_VALUES) {
                throw new InvalidField("body", "has more than " + MAX_VALUES + " values that describe the order");
            }
            JsonToken token = parser.currentToken();
            if (token == JsonToken.VALUE_NULL) {
                return NullNode.getInstance();
            }
            if (token.isScalarValue() != allowed.fields.isEmpty()) {
                parser.skipChildren();
                return WITHHELD;
            }
            if (token.isScalarValue()) {
                return Json.MAPPER.readTree(parser);
            }
            return token == JsonToken.START_ARRAY ? keepList(allowed) : keepObject(allowed);
        }

        private JsonNode keepList(AllowList allowed) throws IOException {
            ArrayNode kept = Json.MAPPER.createArrayNode();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                kept.add(keep(allowed));
            }
            return kept;
        }

        private JsonNode keepObject(AllowList allowed) throws IOException {
            ObjectNode kept = Json.MAPPER.createObjectNode();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                AllowList inside = allowed.fields.get(name);
                if (inside != null && !name.equals(EMAIL)) {
                    kept.set(name, keep(inside));
                } else if (inside != null
                        && value == JsonToken.VALUE_STRING
                        && !parser.getText().isBlank()) {
                    kept.put(EMAIL, pseudonym.apply(parser.getText()));
                } else {
                    parser.skipChildren();
                }
            }
            return kept;
        }
    }
}
