package io.tallyboard.files.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.json.EventWriter;
import io.tallyboard.core.json.InstantText;
import io.tallyboard.core.json.Json;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.table.SpreadsheetText;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes events in a form that {@code import} reads back to the same events. It leaves the stream open. */
public abstract class EventExport {
    public static EventExport to(OutputStream out, Format format) throws IOException {
        return format == Format.CSV ? new Csv(out) : new Ndjson(out);
    }

    public abstract void write(EventView event) throws IOException;

    public abstract void flush() throws IOException;

    private static final class Ndjson extends EventExport {
        private final EventWriter json;

        Ndjson(OutputStream out) throws IOException {
            json = new EventWriter(out);
        }

        @Override
        public void write(EventView event) throws IOException {
            json.write(event);
        }

        @Override
        public void flush() throws IOException {
            json.flush();
        }
    }

    /** A row for each line of an event. */
    private static final class Csv extends EventExport {
        private final CsvWriter csv;
        private final InstantText instants = new InstantText();

        Csv(OutputStream out) {
            csv = CsvWriter.builder().build(out).writeRecord(Mapping.EXPORT_COLUMNS);
        }

        @Override
        public void write(EventView view) {
            Event event = view.toEvent();
            if (event.lines().isEmpty()) {
                writeRow(event, new Event.Line(null, null, Money.ONE, 0));
            }
            event.lines().forEach(line -> writeRow(event, line));
        }

        @Override
        public void flush() throws IOException {
            csv.flush();
        }

        private void writeRow(Event event, Event.Line line) {
            csv.writeRecord(
                    event.type().label(),
                    text(event.orderId()),
                    text(event.eventId()),
                    instants.of(event.time()),
                    text(event.userId()),
                    Objects.toString(event.version(), ""),
                    text(line.category()),
                    text(line.product()),
                    line.quantity() % Money.ONE == 0
                            ? Long.toString(line.quantity() / Money.ONE)
                            : number(line.quantity()),
                    event.type() == EventType.ACTIVITY ? "" : number(line.amount()),
                    event.attributes().isEmpty() ? "" : new String(Json.write(event.attributes()), UTF_8));
        }

        private static String text(@Nullable String text) {
            return text == null ? "" : SpreadsheetText.guard(text);
        }

        /** Never three decimals, which could be taken for thousands. */
        private static String number(long units) {
            return units % Money.CENT == 0
                    ? Money.format(units)
                    : Money.decimal(units).toPlainString();
        }
    }
}
