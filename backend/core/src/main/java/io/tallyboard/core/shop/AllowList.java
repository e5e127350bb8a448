package io.tallyboard.core.shop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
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

    /** Of a body that is not JSON nothing is kept, since nothing in it is known to be harmless. */
    public JsonNode keep(byte[] body, UnaryOperator<String> pseudonym) {
        try {
            return keep(Json.MAPPER.readTree(body), pseudonym);
        } catch (IOException | NumberFormatException notJson) {
            return WITHHELD;
        }
    }

    private JsonNode keep(JsonNode value, UnaryOperator<String> pseudonym) {
        if (value.isNull() || fields.isEmpty()) {
            return value.isValueNode() ? value : WITHHELD;
        }
        if (value.isArray()) {
            ArrayNode kept = Json.MAPPER.createArrayNode();
            value.forEach(element -> kept.add(keep(element, pseudonym)));
            return kept;
        }
        if (!value.isObject()) {
            return WITHHELD;
        }
        ObjectNode kept = Json.MAPPER.createObjectNode();
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            AllowList inside = fields.get(field.getKey());
            if (inside == null) {
                continue;
            }
            if (!field.getKey().equals(EMAIL)) {
                kept.set(field.getKey(), inside.keep(field.getValue(), pseudonym));
            } else if (field.getValue().isTextual()
                    && !field.getValue().asText().isBlank()) {
                kept.put(EMAIL, pseudonym.apply(field.getValue().asText()));
            }
        }
        return kept;
    }
}
