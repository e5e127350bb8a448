package io.tallyboard.files.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.BodyReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;

/** Some thousand whole lines of NDJSON. One parser takes them all, which is much faster than a parser for each. */
final class JsonLines {
    /** What {@link #read} returns if the visitor has had enough. */
    static final long STOPPED = -1;

    private static final int USUAL_CHARS = 1 << 18;
    private static final int MAX_LINE_CHARS = 1 << 24;
    private static final int QUOTED_CHARS = 60;

    private char[] chars = new char[USUAL_CHARS];
    /** The whole lines end here. What follows, up to {@link #size}, starts the next line. */
    private int end;

    private int size;

    /** Takes the lines that follow those of {@code before}, which may be this one. Returns false if there are none. */
    boolean fill(Reader text, JsonLines before) throws IOException {
        size = takeRestOf(before);
        end = 0;
        while (end == 0) {
            makeRoom();
            int count = text.read(chars, size, chars.length - size);
            if (count < 0) {
                end = size;
                break;
            }
            size += count;
            end = size;
            while (end > 0 && chars[end - 1] != '\n') {
                end--;
            }
        }
        return end > 0;
    }

    /** Whether a long line has made it grow, so that the heap should not hold many like it. */
    boolean isOversized() {
        return chars.length > USUAL_CHARS;
    }

    /** Numbers the lines on from {@code linesBefore}, and returns how many come before the next ones. */
    long read(long linesBefore, JsonRecords.Visitor visitor) {
        try {
            return readFrom(linesBefore, visitor);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long readFrom(long linesBeforeFirst, JsonRecords.Visitor visitor) throws IOException {
        long linesBefore = linesBeforeFirst;
        int start = 0;
        while (start < end) {
            JsonParser parser = JsonRecords.JSON.createParser(chars, start, end - start);
            int recordLine = 0;
            try (parser) {
                while (parser.nextToken() != null) {
                    recordLine = parser.currentTokenLocation().getLineNr();
                    if (!visitor.record(parser, linesBefore + recordLine)) {
                        return STOPPED;
                    }
                    recordLine = 0;
                }
                return linesBefore + parser.currentLocation().getLineNr() - 1;
            } catch (JsonProcessingException e) {
                // An unfinished object fails on a later line, but the line that began it is the broken one.
                int brokenLine =
                        recordLine > 0 ? recordLine : parser.currentLocation().getLineNr();
                visitor.broken(linesBefore + brokenLine, "is not valid JSON: " + BodyReader.describe(e));
                for (int skipped = 0; skipped < brokenLine && start < end; start++) {
                    skipped += chars[start] == '\n' ? 1 : 0;
                }
                linesBefore += brokenLine;
            }
        }
        return linesBefore;
    }

    private int takeRestOf(JsonLines before) {
        int rest = before.size - before.end;
        if (rest > chars.length) {
            chars = new char[before.chars.length];
        }
        System.arraycopy(before.chars, before.end, chars, 0, rest);
        return rest;
    }

    private void makeRoom() {
        if (size == MAX_LINE_CHARS) {
            throw new FileProblem("The file has a line of more than %d characters. It starts with %s."
                    .formatted(MAX_LINE_CHARS, InvalidField.quote(new String(chars, 0, QUOTED_CHARS))));
        }
        if (size == chars.length) {
            chars = Arrays.copyOf(chars, size * 2);
        }
    }
}
