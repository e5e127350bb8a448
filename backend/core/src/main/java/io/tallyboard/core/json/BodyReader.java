package io.tallyboard.core.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Splits a body into events: one JSON object, an array of them, or NDJSON. Use one reader for one body. */
public final class BodyReader {
    private static final int MAX_STRING_LENGTH = 1_000_000;
    private static final int MAX_PACKED_BYTES = 72 << 20;
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxStringLength(MAX_STRING_LENGTH)
                    .build())
            .build();

    private final byte[] body;
    private final int length;
    private final Submission submission;
    private final EventReader events;
    /** Of NDJSON, counted from where the present parser began. */
    private int line;

    public BodyReader(byte[] body, int length, EventRules rules, Source source, long receivedAt) {
        this.body = body;
        this.length = length;
        // Packed events take a little over half the room of their JSON.
        this.submission = new Submission(receivedAt, length / 8 * 5 + 32);
        this.events = new EventReader(submission, rules, source);
    }

    /** A reader for {@link #readNdjson(int, int, long)}, which takes no room for events until it has read them. */
    public static BodyReader ofMessages(byte[] messages, EventRules rules, Source source, long receivedAt) {
        return new BodyReader(messages, 0, rules, source, receivedAt);
    }

    /** Broken JSON has no lines to fall back on, so it throws {@link MalformedBody}. */
    public Submission readJson() {
        try (JsonParser parser = JSON.createParser(body, 0, length)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_ARRAY) {
                for (int position = 1; parser.nextToken() != JsonToken.END_ARRAY; position++) {
                    read(parser, position);
                }
                if (parser.nextToken() != null) {
                    throw new MalformedBody("There is more after the end of the JSON array.");
                }
            } else if (first == JsonToken.START_OBJECT) {
                readObjects(parser);
            } else {
                throw new MalformedBody("The body must be a JSON object, an array of them, or NDJSON.");
            }
        } catch (IOException e) {
            throw new MalformedBody("The body is not valid JSON: " + describe(e) + where(e));
        }
        return submission;
    }

    /** A broken line is refused, and reading goes on with the next. */
    public Submission readNdjson() {
        return readNdjson(0, length, submission.receivedAt());
    }

    /**
     * For a body that is many small messages end to end, where a reader for each would cost more than the reading. It adds
     * the message at {@code [from, to)}, with its own time of receipt and line numbers, to those read before.
     */
    public Submission readNdjson(int from, int to, long receivedAt) {
        events.setReceivedAt(receivedAt);
        int start = from;
        int firstLine = 1;
        for (int broken = 0; start < to; broken++) {
            if (broken > Refusals.MAX_LISTED) {
                throw new MalformedBody("More than " + Refusals.MAX_LISTED + " lines are not valid JSON.");
            }
            int linesDone = readUntilBroken(start, to, firstLine);
            if (linesDone < 0) {
                break;
            }
            start = skipLines(start, to, linesDone);
            firstLine += linesDone;
        }
        return submission;
    }

    private void read(JsonParser parser, int position) throws IOException {
        events.read(parser, position);
        if (submission.events().sizeInBytes() > MAX_PACKED_BYTES) {
            throw new MalformedBody("The events take over 72 MB once stored. Send them in smaller parts.");
        }
    }

    /** Objects one after another are NDJSON sent under the wrong type, which does no harm. */
    private void readObjects(JsonParser parser) throws IOException {
        read(parser, 1);
        while (parser.nextToken() != null) {
            read(parser, lineOf(parser));
        }
    }

    /**
     * One parser takes all the lines it can, which is much faster than one for each. Returns -1 at the end of the body,
     * or else how many lines it got through, the broken one included.
     */
    private int readUntilBroken(int start, int end, int firstLine) {
        line = 1;
        submission.mark();
        String fault = "must be an object with the event's fields";
        try (JsonParser parser = JSON.createParser(body, start, end - start)) {
            for (JsonToken token = nextValue(parser); token == JsonToken.START_OBJECT; token = nextValue(parser)) {
                read(parser, firstLine + line - 1);
            }
            if (parser.currentToken() == null) {
                return -1;
            }
        } catch (IOException e) {
            fault = "is not valid JSON: " + describe(e);
        }
        // Junk after an object casts doubt on the object too.
        submission.dropSinceMark();
        submission.refusals().add(new Refusal(firstLine + line - 1L, null, "json", fault));
        return line;
    }

    /** An unfinished object fails on a later line, so the line is noted where each value begins. */
    private @Nullable JsonToken nextValue(JsonParser parser) throws IOException {
        try {
            JsonToken token = parser.nextToken();
            moveToLine(lineOf(parser));
            return token;
        } catch (IOException e) {
            moveToLine(parser.currentLocation().getLineNr());
            throw e;
        }
    }

    private void moveToLine(int number) {
        if (number > line) {
            line = number;
            submission.mark();
        }
    }

    /** Counts line ends as the parser does: LF, CRLF or CR. */
    private int skipLines(int start, int end, int count) {
        int at = start;
        for (int skipped = 0; skipped < count && at < end; at++) {
            boolean loneReturn = body[at] == '\r' && (at + 1 == end || body[at + 1] != '\n');
            if (body[at] == '\n' || loneReturn) {
                skipped++;
            }
        }
        return at;
    }

    private static int lineOf(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }

    /** The parser's reason, without its advice on how to configure it. */
    public static String describe(IOException e) {
        String reason = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString();
        String advice = e instanceof StreamConstraintsException ? ", from `[^`]*`" : ": enable `.*| \\((start|for) .*";
        return reason.replaceFirst(advice, "");
    }

    private static String where(IOException e) {
        if (e instanceof JsonProcessingException json && json.getLocation() != null) {
            return " (line %d, column %d)"
                    .formatted(
                            json.getLocation().getLineNr(), json.getLocation().getColumnNr());
        }
        return "";
    }
}
