package io.tallyboard.load.shop;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tallyboard.load.shop.Event.Activity;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Event.Refund;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;

/** Writes events as the NDJSON of {@code POST /api/orders}. For one thread at a time. */
public final class EventWriter {
    private static final JsonFactory JSON = new JsonFactory();
    private static final SerializableString ORDER_ID = new SerializedString("order_id");
    private static final SerializableString TIMESTAMP = new SerializedString("timestamp");
    private static final SerializableString USER_ID = new SerializedString("user_id");
    private static final SerializableString ITEMS = new SerializedString("items");
    private static final SerializableString CATEGORY = new SerializedString("category");
    private static final SerializableString PRODUCT = new SerializedString("product");
    private static final SerializableString QUANTITY = new SerializedString("quantity");
    private static final SerializableString UNIT_PRICE = new SerializedString("unit_price");

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final String orderPrefix;
    private final String userPrefix;

    public EventWriter(String orderPrefix, String userPrefix) {
        this.orderPrefix = orderPrefix;
        this.userPrefix = userPrefix;
    }

    public byte[] ndjson(List<? extends Event> events) {
        bytes.reset();
        try (JsonGenerator json = JSON.createGenerator(bytes)) {
            json.setRootValueSeparator(null);
            for (Event event : events) {
                write(json, event);
                json.writeRaw('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void write(JsonGenerator json, Event event) throws IOException {
        json.writeStartObject();
        if (event instanceof Order order) {
            writeOrder(json, order);
        } else if (event instanceof Refund refund) {
            writeRefund(json, refund);
        } else {
            writeActivity(json, (Activity) event);
        }
        json.writeFieldName(TIMESTAMP);
        json.writeNumber(event.timeMillis());
        json.writeEndObject();
    }

    private void writeOrder(JsonGenerator json, Order order) throws IOException {
        json.writeFieldName(ORDER_ID);
        json.writeString(orderPrefix + order.number());
        if (order.user() != Event.GUEST) {
            writeUser(json, order.user());
        }
        if (order.lines().size() == 1) {
            writeLine(json, order.lines().get(0));
            return;
        }
        json.writeFieldName(ITEMS);
        json.writeStartArray();
        for (Line line : order.lines()) {
            json.writeStartObject();
            writeLine(json, line);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void writeLine(JsonGenerator json, Line line) throws IOException {
        json.writeFieldName(CATEGORY);
        json.writeString(line.product().categoryJson);
        json.writeFieldName(PRODUCT);
        json.writeString(line.product().nameJson);
        json.writeFieldName(QUANTITY);
        json.writeNumber(line.quantity());
        json.writeFieldName(UNIT_PRICE);
        json.writeRawValue(line.product().priceJson);
    }

    private void writeRefund(JsonGenerator json, Refund refund) throws IOException {
        json.writeStringField("type", "refund");
        json.writeStringField("order_id", orderPrefix + refund.orderNumber());
        json.writeStringField("event_id", "r1");
        json.writeNumberField("amount", BigDecimal.valueOf(refund.cents(), 2));
    }

    private void writeActivity(JsonGenerator json, Activity activity) throws IOException {
        json.writeStringField("type", "activity");
        writeUser(json, activity.user());
        json.writeStringField("action", activity.action());
        json.writeNumberField("response_ms", activity.responseMillis());
    }

    private void writeUser(JsonGenerator json, int user) throws IOException {
        json.writeFieldName(USER_ID);
        json.writeString(userPrefix + user);
    }
}
