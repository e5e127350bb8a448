package io.tallyboard.core.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the field names of objects. A sender writes its fields in the same order each time, and the parser
 * checks a guess faster than it reads a name, so it is offered the field that followed the last time.
 */
final class FieldNames {
    private static final int START = Field.values().length;

    private final Field[] followers = new Field[START + 1];
    private int previous = START;

    FieldNames() {
        Arrays.fill(followers, Field.ORDER_ID);
    }

    void startObject() {
        previous = START;
    }

    /** Moves the parser to the next field's name. Returns null at the end of the object. */
    @SuppressWarnings("EnumOrdinal") // Only as an array index.
    @Nullable
    Field next(JsonParser parser) throws IOException {
        Field field = followers[previous];
        if (!parser.nextFieldName(field.encodedName)) {
            if (parser.currentToken() != JsonToken.FIELD_NAME) {
                return null;
            }
            field = Field.named(parser.currentName());
            followers[previous] = field;
        }
        previous = field.ordinal();
        return field;
    }
}
