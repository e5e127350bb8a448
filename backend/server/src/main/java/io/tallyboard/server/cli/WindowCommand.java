package io.tallyboard.server.cli;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.offline.FileRun;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Outgrown;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.files.table.Relay;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "window", description = "Run one window over an order file. It needs no server.", sortOptions = false)
final class WindowCommand implements Callable<Integer> {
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
        RollingFiles files = output == null ? null : new RollingFiles(output, format, rowsPerFile);
        Sequence sequence = run.needsFileOrder() ? Sequence.AS_WRITTEN : Sequence.BY_TIME;
        try (OrderFile file = source.read(options, null, sequence)) {
            feed(file, run);
            try (WindowResults results = new WindowResults(run.finish(), new Columns(definition))) {
                WindowPrinter printer =
                        new WindowPrinter(file, run, results, files == null ? null : files.write(results));
                if (json) {
                    printer.printJson();
                } else {
                    printer.printText();
                }
            }
            return file.refusals().count() == 0 ? 0 : 1;
        }
    }

    /** The window takes each batch on another core while the reader merges the next. */
    private static void feed(OrderFile file, FileRun run) {
        try (Relay<Batch> window = new Relay<>(Batch::new, run::add)) {
            for (Submission batch = file.next(); batch != null; batch = file.next()) {
                window.hand(batch.events());
            }
            window.finish();
        }
    }
}
