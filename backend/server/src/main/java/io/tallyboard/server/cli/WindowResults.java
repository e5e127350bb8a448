package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.files.table.Pipeline;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A window's results, one after another. Their values are worked out on another core while the caller writes. */
final class WindowResults implements AutoCloseable {
    private static final int ROWS_AT_ONCE = 1_024;

    private final Iterator<Row> rows;
    private final Columns columns;
    private final List<SerializedString> fields;
    private final Deque<List<@Nullable Object>> ready = new ArrayDeque<>();
    private final Pipeline<List<List<@Nullable Object>>> ahead = Pipeline.serial(this::take);
    private boolean ended;

    WindowResults(Iterator<Row> rows, Columns columns) {
        this.rows = rows;
        this.columns = columns;
        this.fields = columns.names().stream().map(SerializedString::new).toList();
    }

    List<String> names() {
        return columns.names();
    }

    boolean hasNext() {
        while (ready.isEmpty() && !ended) {
            ahead.add(this::nextValues);
        }
        return !ready.isEmpty();
    }

    /** The row that {@link #hasNext} found, as cells of a table. */
    List<String> nextCells() {
        List<String> cells = new ArrayList<>();
        ready.remove().forEach(value -> cells.add(cellOf(value)));
        return cells;
    }

    /** Writes the row that {@link #hasNext} found as a JSON object. */
    void writeNext(JsonGenerator json) throws IOException {
        List<@Nullable Object> values = ready.remove();
        json.writeStartObject();
        for (int i = 0; i < values.size(); i++) {
            json.writeFieldName(fields.get(i));
            if (values.get(i) instanceof String text) {
                json.writeString(text);
            } else if (values.get(i) instanceof Long number) {
                json.writeNumber(number);
            } else {
                json.writePOJO(values.get(i));
            }
        }
        json.writeEndObject();
    }

    @Override
    public void close() {
        ahead.close();
    }

    private List<List<@Nullable Object>> nextValues() {
        List<List<@Nullable Object>> values = new ArrayList<>();
        while (values.size() < ROWS_AT_ONCE && rows.hasNext()) {
            values.add(columns.values(rows.next()));
        }
        return values;
    }

    private void take(List<List<@Nullable Object>> values) {
        ready.addAll(values);
        ended = values.isEmpty();
    }

    private static String cellOf(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return new String(Json.write(list), StandardCharsets.UTF_8);
        }
        return value == null ? "" : value.toString();
    }
}
