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
import java.util.Arrays;
import java.util.regex.Pattern;

/** The records of a JSON file: NDJSON's lines, an array's elements, or those of an array such as {@code orders}. */
public final class JsonRecords {
    public interface Visitor {
        /** Reads the value that the parser is on, to its end. Returns whether to go on. */
        boolean record(JsonParser parser, long line) throws IOException;

        void broken(long line, String reason);
    }

    private static final int MAX_LINE_CHARS = 1 << 24;
    private static final int CHUNK_CHARS = 1 << 18;
    private static final Pattern WRAPPER = Pattern.compile("(?i)orders|data|results?|records|rows|events|sales|value");
    private static final Pattern OBJECT_ON_A_LINE = Pattern.compile("(?m)^ ?\\{.*}\\h*\\R\\s*\\S");
    private static final JsonFactory JSON = JsonFactory.builder()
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

    /** Hands whole lines to a parser many at a time, which is much faster than a parser for each. */
    private void readLines(Visitor visitor) throws IOException {
        try (Reader text = file.text()) {
            char[] chunk = new char[CHUNK_CHARS];
            int size = 0;
            long line = 1;
            boolean more = true;
            while (more && line > 0) {
                int count = text.read(chunk, size, chunk.length - size);
                more = count >= 0;
                size += Math.max(0, count);
                int end = size;
                while (more && end > 0 && chunk[end - 1] != '\n') {
                    end--;
                }
                line = readChunk(chunk, end, line, visitor);
                size -= end;
                System.arraycopy(chunk, end, chunk, 0, size);
                if (size == MAX_LINE_CHARS) {
                    throw new FileProblem("Line " + line + " is longer than " + MAX_LINE_CHARS + " characters.");
                }
                chunk = size == chunk.length ? Arrays.copyOf(chunk, size * 2) : chunk;
            }
        }
    }

    /** Returns the number of the line after the chunk, or 0 if the visitor has had enough. */
    private static long readChunk(char[] chunk, int end, long firstLine, Visitor visitor) throws IOException {
        long linesBefore = firstLine - 1;
        int start = 0;
        while (start < end) {
            JsonParser parser = JSON.createParser(chunk, start, end - start);
            int recordLine = 0;
            try (parser) {
                while (parser.nextToken() != null) {
                    recordLine = parser.currentTokenLocation().getLineNr();
                    if (!visitor.record(parser, linesBefore + recordLine)) {
                        return 0;
                    }
                    recordLine = 0;
                }
                return linesBefore + parser.currentLocation().getLineNr();
            } catch (JsonProcessingException e) {
                // An unfinished object fails on a later line, but the line that began it is the broken one.
                int brokenLine =
                        recordLine > 0 ? recordLine : parser.currentLocation().getLineNr();
                visitor.broken(linesBefore + brokenLine, "is not valid JSON: " + BodyReader.describe(e));
                for (int skipped = 0; skipped < brokenLine && start < end; start++) {
                    skipped += chunk[start] == '\n' ? 1 : 0;
                }
                linesBefore += brokenLine;
            }
        }
        return linesBefore + 1;
    }
}
