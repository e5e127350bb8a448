package io.tallyboard.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tallyboard.core.event.AttributeView;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Money;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/** Writes packed events as the NDJSON that {@link EventReader} reads back to the same events. */
public final class EventWriter implements Closeable {
    private static final JsonFactory JSON = new JsonFactory().setRootValueSeparator(null);

    // Encoded once, since an import or an export writes each of them millions of times.
    private static final SerializableString TYPE = new SerializedString("type");
    private static final SerializableString ORDER_ID = new SerializedString("order_id");
    private static final SerializableString EVENT_ID = new SerializedString("event_id");
    private static final SerializableString TIMESTAMP = new SerializedString("timestamp");
    private static final SerializableString USER_ID = new SerializedString("user_id");
    private static final SerializableString ITEMS = new SerializedString("items");
    private static final SerializableString CATEGORY = new SerializedString("category");
    private static final SerializableString PRODUCT = new SerializedString("product");
    private static final SerializableString QUANTITY = new SerializedString("quantity");
    private static final SerializableString AMOUNT = new SerializedString("amount");

    private final JsonGenerator json;
    private final InstantText instants = new InstantText();

    public EventWriter(OutputStream out) throws IOException {
        json = JSON.createGenerator(out);
    }

    public void write(EventView event) throws IOException {
        byte[] bytes = event.bytes();
        json.writeStartObject();
        json.writeFieldName(TYPE);
        json.writeString(event.type().label());
        writeText(ORDER_ID, bytes, event.orderIdStart(), event.orderIdEnd());
        writeText(EVENT_ID, bytes, event.eventIdStart(), event.eventIdEnd());
        json.writeFieldName(TIMESTAMP);
        json.writeString(instants.of(event.time()));
        writeText(USER_ID, bytes, event.userStart(), event.userEnd());
        if (event.version() != EventView.NO_VERSION) {
            json.writeNumberField("version", event.version());
        }
        writeLines(event);
        for (AttributeView attribute = event.attributes(); attribute.next(); ) {
            writeAttribute(attribute, bytes);
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    public void flush() throws IOException {
        json.flush();
    }

    @Override
    public void close() throws IOException {
        json.close();
    }

    private void writeLines(EventView event) throws IOException {
        json.writeFieldName(ITEMS);
        json.writeStartArray();
        for (LineView line = event.lines(); line.next(); ) {
            json.writeStartObject();
            writeText(CATEGORY, event.bytes(), line.categoryStart(), line.categoryEnd());
            writeText(PRODUCT, event.bytes(), line.productStart(), line.productEnd());
            if (line.quantity() != Money.ONE) {
                writeQuantity(line.quantity());
            }
            json.writeFieldName(AMOUNT);
            json.writeString(Money.format(line.amount()));
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeQuantity(long units) throws IOException {
        json.writeFieldName(QUANTITY);
        if (units % Money.ONE == 0) {
            json.writeNumber(units / Money.ONE);
        } else {
            json.writeNumber(Money.format(units));
        }
    }

    private void writeAttribute(AttributeView attribute, byte[] bytes) throws IOException {
        json.writeFieldName(attribute.name());
        int length = attribute.valueEnd() - attribute.valueStart();
        if (attribute.isNumber() || attribute.isBoolean()) {
            json.writeRawValue(new String(bytes, attribute.valueStart(), length, UTF_8));
        } else {
            json.writeUTF8String(bytes, attribute.valueStart(), length);
        }
    }

    private void writeText(SerializableString name, byte[] bytes, int start, int end) throws IOException {
        if (end > start) {
            json.writeFieldName(name);
            json.writeUTF8String(bytes, start, end - start);
        }
    }
}
