package io.tallyboard.files.table;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** Reads JSON records in parts of some thousands, each with a visitor of its own, so that NDJSON is parsed on all cores. */
public final class JsonParts<V extends JsonRecords.Visitor> {
    private static final int RECORDS = 4_096;

    public interface Taker<V> {
        /** Takes the parts in the file's order. Their lines count on from {@code linesBefore}. Returns whether to go on. */
        boolean take(V part, long linesBefore);
    }

    private record Parsed<V>(V part, JsonLines lines, long lineCount) {}

    private final Supplier<V> newPart;
    private final Taker<V> taker;
    private final Deque<JsonLines> spare = new ArrayDeque<>();
    private long linesBefore;
    private boolean wanted = true;

    JsonParts(Supplier<V> newPart, Taker<V> taker) {
        this.newPart = newPart;
        this.taker = taker;
    }

    /** Returns whether all parts were wanted. */
    boolean readLines(Reader text) throws IOException {
        try (Pipeline<Parsed<V>> parsers = Pipeline.parallel(this::take)) {
            JsonLines lines = new JsonLines();
            for (JsonLines before = lines; wanted && lines.fill(text, before); ) {
                JsonLines filled = lines;
                parsers.add(() -> parse(filled));
                if (filled.isOversized()) {
                    parsers.finish();
                }
                before = filled;
                lines = spare.isEmpty() ? new JsonLines() : spare.remove();
            }
            parsers.finish();
        }
        return wanted;
    }

    /** Only a parser can tell where an array's elements end, so its parts are read in turn. */
    boolean readDocument(JsonRecords document) {
        Cutter cutter = new Cutter();
        document.read(cutter);
        return wanted && taker.take(cutter.part, 0);
    }

    private Parsed<V> parse(JsonLines lines) {
        V part = newPart.get();
        return new Parsed<>(part, lines, lines.read(0, part));
    }

    private void take(Parsed<V> parsed) {
        wanted = wanted && taker.take(parsed.part, linesBefore);
        linesBefore += parsed.lineCount;
        if (!parsed.lines.isOversized()) {
            spare.add(parsed.lines);
        }
    }

    private final class Cutter implements JsonRecords.Visitor {
        private V part = newPart.get();
        private long records;

        @Override
        public boolean record(JsonParser parser, long line) throws IOException {
            part.record(parser, line);
            if (++records % RECORDS == 0) {
                wanted = taker.take(part, 0);
                part = newPart.get();
            }
            return wanted;
        }

        @Override
        public void broken(long line, String reason) {
            part.broken(line, reason);
        }
    }
}
