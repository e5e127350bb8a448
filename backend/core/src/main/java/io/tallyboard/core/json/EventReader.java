package io.tallyboard.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.LineDraft;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.event.TextField;
import io.tallyboard.core.event.Timestamps;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads JSON objects, field by field, into a {@link Submission}. A null is the same as a field left out. */
public final class EventReader {
    private static final int MIN_EPOCH_DIGITS = 9;

    private final Submission submission;
    private final EventRules rules;
    private final EventDraft draft;
    private final Timestamps timestamps;
    private final FieldNames names = new FieldNames();
    private final Predicate<String> keepsAttribute;

    public EventReader(Submission submission, EventRules rules, Source source) {
        this(submission, rules, source, name -> true);
    }

    /** Passes over the attributes whose names {@code keepsAttribute} refuses. */
    public EventReader(Submission submission, EventRules rules, Source source, Predicate<String> keepsAttribute) {
        this.keepsAttribute = keepsAttribute;
        this.submission = submission;
        this.rules = rules;
        this.draft = new EventDraft(rules, source, submission.receivedAt());
        this.timestamps = new Timestamps("timestamp", rules.zone());
    }

    void setReceivedAt(long epochMillis) {
        draft.setReceivedAt(epochMillis);
    }

    /** Reads the value that the parser is on, to its end. Throws only if the JSON itself is broken. */
    public void read(JsonParser parser, int line) throws IOException {
        draft.clear();
        InvalidField fault;
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            fault = readFields(parser);
        } else {
            parser.skipChildren();
            fault = new InvalidField("json", "must be an object with the event's fields");
        }
        if (fault == null) {
            submission.add(draft, line);
        } else {
            submission.refuse(draft, line, fault);
        }
    }

    /** Returns the first fault. It reads on after one, since the order id that names the event may come later. */
    private @Nullable InvalidField readFields(JsonParser parser) throws IOException {
        JsonStreamContext event = parser.getParsingContext();
        InvalidField firstFault = null;
        int seen = 0;
        names.startObject();
        for (Field field = names.next(parser); field != null; field = names.next(parser)) {
            String name = parser.currentName();
            if (parser.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            try {
                seen = field.addTo(seen, name);
                readField(field, name, parser);
            } catch (InvalidField fault) {
                firstFault = firstFault == null ? fault : firstFault;
                while (parser.getParsingContext() != event) {
                    parser.nextToken();
                }
            }
        }
        if (firstFault == null
                && Field.ORDER_DISCOUNT.isIn(seen)
                && Field.AMOUNT.isIn(seen)
                && !Field.ITEMS.isIn(seen)) {
            return new InvalidField("order_discount", "needs items, since amount is already after discounts");
        }
        return firstFault;
    }

    private void readField(Field field, String name, JsonParser parser) throws IOException {
        switch (field) {
            case ORDER_ID -> readText(draft.orderId, name, parser);
            case USER_ID -> readText(draft.userId, name, parser);
            case EVENT_ID -> readText(draft.eventId, name, parser);
            case CURRENCY -> readText(draft.currency, name, parser);
            case TIMESTAMP -> readTimestamp(parser);
            case TYPE -> draft.setType(EventType.of(parser.getText().strip()));
            case VERSION -> readVersion(parser);
            case ITEMS -> readItems(parser);
            case ORDER_DISCOUNT -> readNumber(draft.basket.discount, name, parser);
            case OTHER -> readAttribute(name, parser);
            default -> readLineField(draft.basket.whole, field, name, parser);
        }
    }

    private static void readLineField(LineDraft line, Field field, String name, JsonParser parser) throws IOException {
        switch (field) {
            case CATEGORY -> readText(line.category, name, parser);
            case PRODUCT -> readText(line.product, name, parser);
            case AMOUNT -> readNumber(line.amount, name, parser);
            case QUANTITY -> readNumber(line.quantity, name, parser);
            case UNIT_PRICE -> readNumber(line.unitPrice, name, parser);
            case CURRENCY -> throw new InvalidField(name, "belongs on the event, not on one of its items");
            default -> parser.skipChildren();
        }
    }

    private void readItems(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw new InvalidField("items", "must be an array of lines");
        }
        for (int number = 1; parser.nextToken() != JsonToken.END_ARRAY; number++) {
            if (parser.currentToken() != JsonToken.START_OBJECT) {
                throw new InvalidField("items", "must hold objects, and item " + number + " is not one");
            }
            LineDraft item = draft.basket.addItem();
            try {
                readItem(item, parser);
            } catch (InvalidField fault) {
                throw new InvalidField(fault.field(), fault.reason() + " (item " + number + ")");
            }
        }
    }

    private static void readItem(LineDraft item, JsonParser parser) throws IOException {
        int seen = 0;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() != JsonToken.VALUE_NULL) {
                Field field = Field.named(name);
                seen = field.addTo(seen, name);
                readLineField(item, field, name, parser);
            }
        }
    }

    private void readTimestamp(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isNumeric()) {
            readEpoch(parser.getText());
        } else if (token != JsonToken.VALUE_STRING) {
            throw new InvalidField("timestamp", "must be ISO 8601 text, epoch seconds or milliseconds, or \"now\"");
        } else if (looksLikeDate(parser)) {
            draft.setTime(timestamps.iso(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength()));
        } else {
            readTimestampText(parser.getText().strip());
        }
    }

    private void readTimestampText(String text) {
        if (text.equalsIgnoreCase("now")) {
            draft.setTimeToNow();
        } else if (text.length() >= MIN_EPOCH_DIGITS && text.chars().allMatch(c -> c == '.' || Character.isDigit(c))) {
            // A shorter number is more likely a date such as 20261111 than a time in early 1970.
            readEpoch(text);
        } else {
            draft.setTime(timestamps.iso(text));
        }
    }

    private void readEpoch(String text) {
        BigDecimal number = NumberField.parse("timestamp", text);
        draft.setTime(rules.anyDate() ? timestamps.epochMillis(number) : timestamps.epoch(number));
    }

    private static boolean looksLikeDate(JsonParser parser) throws IOException {
        char[] text = parser.getTextCharacters();
        return parser.getTextLength() > 4 && text[parser.getTextOffset() + 4] == '-';
    }

    private void readVersion(JsonParser parser) throws IOException {
        try {
            draft.setVersion(Long.parseLong(parser.getText()));
        } catch (NumberFormatException e) {
            throw new InvalidField("version", "must be a 64-bit integer, got " + InvalidField.quote(parser.getText()));
        }
    }

    private void readAttribute(String name, JsonParser parser) throws IOException {
        if (Field.named(name.strip()) != Field.OTHER) {
            throw new InvalidField(name.strip(), "must be written with no spaces around its name");
        }
        JsonToken token = parser.currentToken();
        if (!keepsAttribute.test(name)) {
            parser.skipChildren();
        } else if (token == JsonToken.VALUE_STRING) {
            draft.attributes.put(name, parser.getText());
        } else if (token.isNumeric()) {
            draft.attributes.put(name, NumberField.parse(InvalidField.shorten(name), parser.getText()));
        } else if (token.isBoolean()) {
            draft.attributes.put(name, token == JsonToken.VALUE_TRUE);
        } else {
            parser.skipChildren();
        }
    }

    private static void readText(TextField field, String name, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token != JsonToken.VALUE_STRING && token != JsonToken.VALUE_NUMBER_INT) {
            throw new InvalidField(name, "must be text or an integer");
        }
        field.set(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    }

    private static void readNumber(NumberField field, String name, JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token != JsonToken.VALUE_STRING && !token.isNumeric()) {
            throw new InvalidField(name, "must be a number, or a number in a string");
        }
        field.set(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    }
}
