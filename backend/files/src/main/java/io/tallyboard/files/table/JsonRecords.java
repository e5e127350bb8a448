package io.tallyboard.files.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.json.BodyReader;
import java.io.IOException;
import java.io.Reader;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The records of a JSON file: NDJSON's lines, an array's elements, or those of an array such as {@code orders}. */
public final class JsonRecords {
    public interface Visitor {
        /** Reads the value that the parser is on, to its end. Returns whether to go on. */
        boolean record(JsonParser parser, long line) throws IOException;

        void broken(long line, String reason);
    }

    private static final Pattern WRAPPER = Pattern.compile("(?i)orders|data|results?|records|rows|events|sales|value");
    private static final Pattern OBJECT_ON_A_LINE = Pattern.compile("(?m)^ ?\\{.*}\\h*\\R\\s*\\S");
    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .build())
            .build();

    private final InputFile file;
    private final boolean lineByLine;

    public JsonRecords(InputFile file) {
        this.file = file;
        String head = file.head().replaceFirst("^[^\\[{]*", "");
        boolean opensOnItsOwnLine = head.lines().findFirst().orElse("").strip().matches(".*[\\[{]");
        this.lineByLine = head.startsWith("{")
                && !opensOnItsOwnLine
                && OBJECT_ON_A_LINE.matcher(head).find();
    }

    public void read(Visitor visitor) {
        try {
            if (lineByLine) {
                readLines(visitor);
            } else {
                readDocument(visitor);
            }
        } catch (JsonProcessingException e) {
            String where =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new FileProblem("The file is not valid JSON" + where + ": " + BodyReader.describe(e) + ".");
        } catch (IOException e) {
            throw file.problem(e);
        }
    }

    /** Reads the records in {@link JsonParts}. Returns whether the taker wanted all of them. */
    public <V extends Visitor> boolean readInParts(Supplier<V> newPart, JsonParts.Taker<V> taker) {
        JsonParts<V> parts = new JsonParts<>(newPart, taker);
        if (!lineByLine) {
            return parts.readDocument(this);
        }
        try (Reader text = file.text()) {
            return parts.readLines(text);
        } catch (IOException e) {
            throw file.problem(e);
        }
    }

    private void readDocument(Visitor visitor) throws IOException {
        try (JsonParser parser = JSON.createParser(file.text())) {
            parser.nextToken();
            if (parser.isExpectedStartObjectToken() && !movedToWrappedArray(parser)) {
                readUnwrapped(visitor);
                return;
            }
            long position = 0;
            // Pages of an API's answers may follow one another.
            do {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    if (!visitor.record(parser, ++position)) {
                        return;
                    }
                }
            } while (movedToNextPage(parser));
        }
    }

    private void readUnwrapped(Visitor visitor) throws IOException {
        try (JsonParser parser = JSON.createParser(file.text())) {
            boolean more = true;
            while (more && parser.nextToken() != null) {
                more = visitor.record(parser, parser.currentTokenLocation().getLineNr());
            }
        }
    }

    private static boolean movedToNextPage(JsonParser parser) throws IOException {
        while (!parser.getParsingContext().inRoot()) {
            parser.nextToken();
        }
        if (parser.nextToken() == null) {
            return false;
        }
        if (parser.isExpectedStartArrayToken()
                || (parser.isExpectedStartObjectToken() && movedToWrappedArray(parser))) {
            return true;
        }
        throw new FileProblem("There is more after the end of the JSON array, at line "
                + parser.currentTokenLocation().getLineNr() + ".");
    }

    private static boolean movedToWrappedArray(JsonParser parser) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (!WRAPPER.matcher(name).matches()) {
                parser.skipChildren();
            } else if (value == JsonToken.START_ARRAY
                    || (value == JsonToken.START_OBJECT && movedToWrappedArray(parser))) {
                return true;
            }
        }
        return false;
    }

    private void readLines(Visitor visitor) throws IOException {
        try (Reader text = file.text()) {
            JsonLines lines = new JsonLines();
            for (long done = 0; done != JsonLines.STOPPED && lines.fill(text, lines); ) {
                done = lines.read(done, visitor);
            }
        }
    }
}
