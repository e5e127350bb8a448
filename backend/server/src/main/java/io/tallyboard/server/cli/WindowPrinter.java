package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.offline.FileRun;
import io.tallyboard.files.orders.OrderFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints what a window over a file came to: its results, or the files {@code written} in their place. */
record WindowPrinter(
        OrderFile file,
        FileRun run,
        WindowResults results,
        @Nullable List<Path> written) {
    private static final int MAX_TABLE_ROWS = 100_000;
    private static final int BUFFER_BYTES = 1 << 18;

    /** The generator is never closed, which after a failure would make half the results look like all of them. */
    void printJson() throws IOException {
        JsonGenerator out = Json.MAPPER.createGenerator(new BufferedOutputStream(System.out, BUFFER_BYTES));
        out.writeStartObject();
        if (written == null) {
            out.writeArrayFieldStart("results");
            while (results.hasNext()) {
                results.writeNext(out);
            }
            out.writeEndArray();
        } else {
            out.writePOJOField("files", written.stream().map(Path::toString).toList());
        }
        out.writePOJOField("late", run.late());
        out.writeNumberField("late_count", run.lateCount());
        out.writeNumberField("skipped", run.skipped());
        out.writePOJOField("mapping", file.mapping());
        out.writePOJOField("notes", notes());
        out.writePOJOField("rejected", file.refusals().byLine());
        out.writeEndObject();
        out.writeRaw('\n');
        out.flush();
    }

    void printText() {
        FilePrinter.reading(file.mapping(), notes());
        if (written == null) {
            printTable();
        } else {
            System.out.println("Wrote " + FilePrinter.count(written.size(), "file") + ".");
            written.forEach(path -> FilePrinter.line("  " + path));
        }
        printLeftOut();
    }

    private List<String> notes() {
        List<String> notes = new ArrayList<>(file.notes());
        run.missingAttributes().forEach(name -> notes.add("No event has " + InvalidField.quote(name) + "."));
        return notes;
    }

    private void printTable() {
        List<List<String>> table = new ArrayList<>(List.of(results.names()));
        while (results.hasNext() && table.size() <= MAX_TABLE_ROWS) {
            table.add(results.nextCells());
        }
        FilePrinter.table(table, results.names().indexOf("revision"));
        if (results.hasNext()) {
            System.out.println("… --json and --output give the rest.");
        }
    }

    private void printLeftOut() {
        if (run.lateCount() > 0) {
            List<String> ids = run.late().stream().limit(FilePrinter.MAX_LISTED).toList();
            String fate =
                    run.countsLateEvents() ? "counted all the same; --late side_output leaves them out" : "left out";
            FilePrinter.line("Late: " + FilePrinter.count(run.lateCount(), "event") + ", " + fate + ".");
            ids.forEach(id -> FilePrinter.line("  " + id));
        }
        if (run.skipped() > 0) {
            FilePrinter.line("Skipped for lack of a number to measure, or of a gap: "
                    + FilePrinter.count(run.skipped(), "event") + ".");
        }
        List<Refusal> refused = file.refusals().byLine();
        FilePrinter.refusals(refused, file.refusals().count() - refused.size());
    }
}
