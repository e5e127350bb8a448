package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.offline.FileRun;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Outgrown;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "window", description = "Run one window over an order file. It needs no server.", sortOptions = false)
final class WindowCommand implements Callable<Integer> {
    private static final int MAX_TABLE_ROWS = 100_000;

    @Spec
    private CommandSpec command;

    @Mixin
    private WindowOptions window;

    @Option(names = "--json", description = "Print the results as JSON.")
    private boolean json;

    @Option(names = "--output", paramLabel = "DIR", description = "Write the results there, as numbered files.")
    private @Nullable Path output;

    @Option(names = "--format", paramLabel = "csv|ndjson", description = "Of those files (default: csv).")
    private RollingFiles.Format format = RollingFiles.Format.CSV;

    @Option(names = "--rows-per-file", paramLabel = "N", description = "When to start the next (default: 1000000).")
    private long rowsPerFile = 1_000_000;

    @Mixin
    private FileArguments source;

    @Override
    public Integer call() {
        FileOptions options = source.options();
        try {
            if (rowsPerFile < 1) {
                throw new InvalidField("rows_per_file", "must be at least 1");
            }
            Definition definition = window.definition(options.zone());
            definition.attributes().forEach(options::keep);
            return run(definition, new FileRun(definition, window.hasWatermark()), options);
        } catch (InvalidField invalid) {
            String option = "--" + invalid.field().replace('_', '-');
            throw new ParameterException(command.commandLine(), option + " " + invalid.reason());
        } catch (Outgrown | ArithmeticException tooMuch) {
            throw new CommandFailed("the window stopped: " + Outgrown.reasonOf(tooMuch));
        } catch (IOException e) {
            throw new CommandFailed("cannot write the results: " + e);
        }
    }

    private int run(Definition definition, FileRun run, FileOptions options) throws IOException {
        Columns columns = new Columns(definition);
        RollingFiles files = output == null ? null : new RollingFiles(output, format, rowsPerFile, columns);
        Sequence sequence = run.needsFileOrder() ? Sequence.AS_WRITTEN : Sequence.BY_TIME;
        try (OrderFile file = source.read(options, null, sequence)) {
            feed(file, run);
            List<String> notes = new ArrayList<>(file.notes());
            run.missingAttributes().forEach(name -> notes.add("No event has " + InvalidField.quote(name) + "."));
            Iterator<Row> rows = run.finish();
            List<Path> written = files == null ? null : files.write(rows);
            if (json) {
                printJson(written, rows, columns, run, file, notes);
            } else {
                FilePrinter.reading(file.mapping(), notes);
                printResults(written, rows, columns);
                printLeftOut(run, file);
            }
            return file.refusals().byLine().isEmpty() ? 0 : 1;
        }
    }

    /** The reader merges its next batch on another core while the window takes this one. */
    private static void feed(OrderFile file, FileRun run) {
        ForkJoinPool reader = new ForkJoinPool(1);
        try {
            for (Submission batch = file.next(); batch != null; ) {
                ForkJoinTask<Submission> next = reader.submit(file::next);
                run.add(batch.events());
                batch = next.join();
            }
        } finally {
            reader.shutdown();
        }
    }

    @SuppressWarnings("ClosingStandardOutputStreams") // This is the last thing that the command prints.
    private static void printJson(
            @Nullable List<Path> written,
            Iterator<Row> rows,
            Columns columns,
            FileRun run,
            OrderFile file,
            List<String> notes)
            throws IOException {
        try (JsonGenerator out = Json.MAPPER.createGenerator(System.out)) {
            out.writeStartObject();
            if (written == null) {
                out.writeArrayFieldStart("results");
                while (rows.hasNext()) {
                    columns.write(rows.next(), out);
                }
                out.writeEndArray();
            } else {
                out.writePOJOField("files", written.stream().map(Path::toString).toList());
            }
            out.writePOJOField("late", run.late());
            out.writeNumberField("late_count", run.lateCount());
            out.writeNumberField("skipped", run.skipped());
            out.writePOJOField("mapping", file.mapping());
            out.writePOJOField("notes", notes);
            out.writePOJOField("rejected", file.refusals().byLine());
            out.writeEndObject();
            out.writeRaw('\n');
        }
    }

    private static void printResults(@Nullable List<Path> written, Iterator<Row> rows, Columns columns) {
        if (written != null) {
            System.out.println("Wrote " + FilePrinter.count(written.size(), "file") + ".");
            written.forEach(file -> FilePrinter.line("  " + file));
            return;
        }
        List<List<String>> table = new ArrayList<>(List.of(columns.names()));
        while (rows.hasNext() && table.size() <= MAX_TABLE_ROWS) {
            table.add(columns.values(rows.next()).stream()
                    .map(RollingFiles::cellOf)
                    .toList());
        }
        FilePrinter.table(table, columns.names().indexOf("revision"));
        if (rows.hasNext()) {
            System.out.println("… --json and --output give the rest.");
        }
    }

    private static void printLeftOut(FileRun run, OrderFile file) {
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
