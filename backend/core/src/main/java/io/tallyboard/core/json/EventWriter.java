package io.tallyboard.core.json;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.Money;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an event as the JSON that {@link EventReader} reads back to the same event. */
public final class EventWriter {
    private EventWriter() {}

    public static void write(Event event, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("type", event.type().label());
        writeIfPresent("order_id", event.orderId(), json);
        writeIfPresent("event_id", event.eventId(), json);
        json.writeStringField("timestamp", Instant.ofEpochMilli(event.time()).toString());
        writeIfPresent("user_id", event.userId(), json);
        Long version = event.version();
        if (version != null) {
            json.writeNumberField("version", version);
        }
        writeLines(event, json);
        for (Map.Entry<String, Object> attribute : event.attributes().entrySet()) {
            writeAttribute(attribute.getKey(), attribute.getValue(), json);
        }
        json.writeEndObject();
    }

    private static void writeLines(Event event, JsonGenerator json) throws IOException {
        if (event.lines().isEmpty()) {
            return;
        }
        json.writeArrayFieldStart("items");
        for (Event.Line line : event.lines()) {
            json.writeStartObject();
            writeIfPresent("category", line.category(), json);
            writeIfPresent("product", line.product(), json);
            if (line.quantity() != Money.ONE) {
                json.writeFieldName("quantity");
                json.writeNumber(
                        Money.decimal(line.quantity()).stripTrailingZeros().toPlainString());
            }
            json.writeStringField("amount", Money.format(line.amount()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeAttribute(String name, Object value, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        if (value instanceof BigDecimal number) {
            json.writeNumber(number);
        } else if (value instanceof Boolean flag) {
            json.writeBoolean(flag);
        } else {
            json.writeString(value.toString());
        }
    }

    private static void writeIfPresent(String name, @Nullable String value, JsonGenerator json) throws IOException {
        if (value != null) {
            json.writeStringField(name, value);
        }
    }
}
