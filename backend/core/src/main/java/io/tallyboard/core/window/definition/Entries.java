package io.tallyboard.core.window.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.InvalidField;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys of a definition, read by type. It remembers which were asked for, so that none is ignored in silence. */
final class Entries {
    private final JsonNode json;
    private final Set<String> asked = new HashSet<>();

    Entries(JsonNode json) {
        this.json = json;
    }

    /** A null is the same as a key left out. */
    boolean has(String key) {
        asked.add(key);
        return json.hasNonNull(key);
    }

    JsonNode value(String key) {
        if (!has(key)) {
            throw new InvalidField(key, "is required");
        }
        return json.get(key);
    }

    String text(String key) {
        JsonNode value = value(key);
        if (!value.isTextual() || value.asText().isBlank()) {
            throw new InvalidField(key, "must be text, got " + shown(value));
        }
        return value.asText().strip();
    }

    String choice(String key, List<String> choices) {
        String choice = text(key);
        if (!choices.contains(choice)) {
            throw new InvalidField(key, "must be one of " + String.join(", ", choices) + ", got " + shown(value(key)));
        }
        return choice;
    }

    boolean flag(String key) {
        if (has(key) && !value(key).isBoolean()) {
            throw new InvalidField(key, "must be true or false, got " + shown(value(key)));
        }
        return has(key) && value(key).asBoolean();
    }

    int wholeNumber(String key, int max) {
        JsonNode value = value(key);
        if (!value.isIntegralNumber() || !value.canConvertToInt() || value.asInt() < 1 || value.asInt() > max) {
            throw new InvalidField(key, "must be a whole number from 1 to " + max + ", got " + shown(value));
        }
        return value.asInt();
    }

    long millis(String key) {
        return Durations.millis(key, value(key).asText());
    }

    long positiveMillis(String key) {
        if (millis(key) <= 0) {
            throw new InvalidField(key, "must be longer than zero, got " + shown(value(key)));
        }
        return millis(key);
    }

    long waitMillis(String key, long byDefault) {
        if (has(key) && millis(key) < 0) {
            throw new InvalidField(key, "must not be negative, got " + shown(value(key)));
        }
        return has(key) ? millis(key) : byDefault;
    }

    @Nullable
    String firstUnasked() {
        return json.properties().stream()
                .filter(entry -> !entry.getValue().isNull() && !asked.contains(entry.getKey()))
                .map(entry -> InvalidField.shorten(entry.getKey()))
                .findFirst()
                .orElse(null);
    }

    static String shown(JsonNode value) {
        return InvalidField.shorten(value.toString());
    }
}
