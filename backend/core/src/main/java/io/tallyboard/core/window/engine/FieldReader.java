package io.tallyboard.core.window.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.event.AttributeView;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.json.Field;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds one field in packed events. After a read, its text is {@code [start, end)} of {@code bytes}: empty if absent. */
final class FieldReader {
    static final long NO_NUMBER = Long.MIN_VALUE;

    private static final byte[] UNCATEGORISED = Event.UNCATEGORISED.getBytes(UTF_8);
    private static final int PLAIN_DIGITS = 12;

    byte[] bytes = new byte[0];
    int start;
    int end;

    private final String name;
    private final byte[] nameBytes;
    private final Field field;
    private final Map<String, String> categoryByProduct;

    FieldReader(String name, Map<String, String> categoryByProduct) {
        this.name = name;
        this.nameBytes = name.getBytes(UTF_8);
        this.field = Field.named(name);
        this.categoryByProduct = categoryByProduct;
    }

    /** Whether each line of an event has its own value. */
    boolean isOfLines() {
        return field == Field.CATEGORY || field == Field.PRODUCT;
    }

    /** Whether it is a number that an event has as the sum of its lines. */
    boolean isSumOfLines() {
        return field == Field.AMOUNT || field == Field.QUANTITY;
    }

    long numberOf(LineView line) {
        return field == Field.AMOUNT ? line.amount() : line.quantity();
    }

    /** Reads a field of the whole event. It may move the event's line cursor. */
    FieldReader read(EventView event) {
        switch (field) {
            case USER_ID -> found(event.bytes(), event.userStart(), event.userEnd());
            case ORDER_ID -> found(event.bytes(), event.orderIdStart(), event.orderIdEnd());
            case EVENT_ID -> found(event.bytes(), event.eventIdStart(), event.eventIdEnd());
            case TYPE -> found(event.type().label());
            case AMOUNT, QUANTITY ->
                found(Money.decimal(number(event)).stripTrailingZeros().toPlainString());
            default -> readAttribute(event);
        }
        return this;
    }

    /** Reads the category or product of a line, or of an event that has no lines. */
    FieldReader read(EventView event, @Nullable LineView line) {
        if (line == null) {
            found(bytes, 0, 0);
        } else if (field == Field.PRODUCT) {
            found(event.bytes(), line.productStart(), line.productEnd());
        } else if (line.categoryEnd() > line.categoryStart()) {
            found(event.bytes(), line.categoryStart(), line.categoryEnd());
        } else {
            lookUpCategory(line);
        }
        return this;
    }

    /** The field in {@link Money} units, or {@link #NO_NUMBER}. Text that spells a number counts: files hold no other. */
    long number(EventView event) {
        if (isSumOfLines()) {
            long sum = 0;
            for (LineView line = event.lines(); line.next(); ) {
                sum += numberOf(line);
            }
            return sum;
        }
        read(event);
        long whole = 0;
        for (int i = start; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit < 0 || digit > 9 || i - start == PLAIN_DIGITS) {
                return parse(text());
            }
            whole = whole * 10 + digit;
        }
        return isAbsent() ? NO_NUMBER : whole * Money.ONE;
    }

    boolean isAbsent() {
        return start == end;
    }

    String text() {
        return new String(bytes, start, end - start, UTF_8);
    }

    private long parse(String text) {
        try {
            BigDecimal number = NumberField.parse(name, text);
            return number.abs().compareTo(Money.decimal(Limits.AMOUNT)) > 0 ? NO_NUMBER : Money.units(number);
        } catch (InvalidField notANumber) {
            return NO_NUMBER;
        }
    }

    private void readAttribute(EventView event) {
        AttributeView attribute = event.attributes();
        if (attribute.find(nameBytes)) {
            found(event.bytes(), attribute.valueStart(), attribute.valueEnd());
        } else {
            found(bytes, 0, 0);
        }
    }

    private void lookUpCategory(LineView line) {
        String product = categoryByProduct.isEmpty() ? null : line.product();
        String category = product == null ? null : categoryByProduct.get(product);
        if (category != null) {
            found(category);
        } else {
            found(UNCATEGORISED, 0, UNCATEGORISED.length);
        }
    }

    private void found(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        found(utf8, 0, utf8.length);
    }

    private void found(byte[] in, int from, int to) {
        bytes = in;
        start = from;
        end = to;
    }
}
