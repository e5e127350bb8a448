package io.tallyboard.core.shop;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.event.Timestamps;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place in a delivery's JSON. A value that cannot be read throws {@link InvalidField} with its whole path. */
record Payload(JsonNode node, String path) {
    private static final Pattern ID = Pattern.compile("[\\w:/#.-]{1,100}");

    static Payload of(Delivery delivery) {
        if (!delivery.body().isObject()) {
            throw new InvalidField("body", "is not a JSON object; the webhook's format must be JSON");
        }
        return new Payload(delivery.body(), "");
    }

    Payload get(String name) {
        return new Payload(node.path(name), path.isEmpty() ? name : path + "." + name);
    }

    /** Shops write an absent value as null, as empty text, or not at all. */
    boolean isPresent() {
        return !node.isMissingNode()
                && !node.isNull()
                && !(node.isTextual() && node.asText().isBlank());
    }

    /** This value if it is present, or if the other is not. */
    Payload or(Payload other) {
        return isPresent() || !other.isPresent() ? this : other;
    }

    Payload required() {
        if (!isPresent()) {
            throw new InvalidField(path, "is required");
        }
        return this;
    }

    boolean isTrue() {
        return node.asBoolean();
    }

    boolean is(String text) {
        return node.asText().equals(text);
    }

    @Nullable
    String text() {
        return isPresent() ? node.asText() : null;
    }

    /** With every digit: Shopify's ids do not fit a {@code double}. */
    String id() {
        String id = required().node.asText();
        if (!ID.matcher(id).matches()) {
            throw new InvalidField(path, "is not an id");
        }
        return id;
    }

    /** In {@link Money} units, and of either sign. Zero if absent. */
    long units() {
        if (!isPresent()) {
            return 0;
        }
        BigDecimal value = decimal();
        if (value.abs().compareTo(Money.decimal(Limits.AMOUNT)) > 0) {
            throw new InvalidField(path, "must be at most " + Limits.AMOUNT / Money.ONE);
        }
        return Money.units(value);
    }

    BigDecimal decimal() {
        return NumberField.parse(path, required().node.asText());
    }

    /** A time without an offset is UTC. */
    long time() {
        return new Timestamps(path, ZoneOffset.UTC).iso(required().node.asText());
    }

    /** The objects of a list. None if it is absent. */
    List<Payload> list() {
        if (isPresent() && !node.isArray()) {
            throw new InvalidField(path, "must be a list");
        }
        List<Payload> elements = new ArrayList<>();
        for (JsonNode element : node) {
            Payload next = new Payload(element, path + "[" + elements.size() + "]");
            if (!element.isObject()) {
                throw new InvalidField(next.path, "must be an object");
            }
            elements.add(next);
        }
        return elements;
    }
}
