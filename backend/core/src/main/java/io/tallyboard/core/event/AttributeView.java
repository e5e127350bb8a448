package io.tallyboard.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.ByteReader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Steps through the attributes of a packed event. Each value is the text it was sent as, in a range of its bytes. */
public final class AttributeView {
    private byte[] bytes = new byte[0];
    private final ByteReader reader = new ByteReader(bytes);
    private final LineView linesBefore = new LineView();

    private int remaining;
    private int nameStart;
    private int nameEnd;
    private byte kind;
    private int valueStart;

    AttributeView moveTo(byte[] newBytes, int linesStart) {
        bytes = newBytes;
        reader.moveTo(newBytes, linesBefore.moveTo(newBytes, linesStart).skipAll());
        remaining = reader.readVarInt();
        return this;
    }

    /** Moves to the next attribute; false if there is none. */
    public boolean next() {
        if (remaining == 0) {
            return false;
        }
        remaining--;
        nameStart = reader.skipText();
        nameEnd = reader.position();
        kind = reader.readByte();
        valueStart = reader.skipText();
        return true;
    }

    /** Moves on to the attribute with this UTF-8 name; false if there is none. */
    public boolean find(byte[] name) {
        while (next()) {
            if (Arrays.equals(bytes, nameStart, nameEnd, name, 0, name.length)) {
                return true;
            }
        }
        return false;
    }

    public String name() {
        return new String(bytes, nameStart, nameEnd - nameStart, UTF_8);
    }

    public boolean isNumber() {
        return kind == Row.NUMBER;
    }

    public boolean isBoolean() {
        return kind == Row.BOOLEAN;
    }

    public int valueStart() {
        return valueStart;
    }

    public int valueEnd() {
        return reader.position();
    }

    /** A {@code String}, {@code BigDecimal} or {@code Boolean}. */
    public Object value() {
        String text = new String(bytes, valueStart, valueEnd() - valueStart, UTF_8);
        return switch (kind) {
            case Row.NUMBER -> new BigDecimal(text);
            case Row.BOOLEAN -> Boolean.valueOf(text);
            default -> text;
        };
    }

    Map<String, Object> toMap() {
        Map<String, Object> all = new LinkedHashMap<>();
        while (next()) {
            all.put(name(), value());
        }
        return all;
    }
}
