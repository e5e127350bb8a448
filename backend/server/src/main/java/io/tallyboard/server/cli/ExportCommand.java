package io.tallyboard.server.cli;

import io.tallyboard.files.export.Format;
import io.tallyboard.files.export.SummaryExport;
import io.tallyboard.server.data.DataDirectory;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write stored events, or their totals, as CSV or NDJSON.", sortOptions = false)
final class ExportCommand implements Callable<Integer> {
    @Option(names = "--from", paramLabel = "DAY", description = "The first day, in the shop's zone (default: all).")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "The last day (default: all).")
    private @Nullable LocalDate to;

    @Option(
            names = "--summary",
            paramLabel = "days|categories",
            arity = "0..1",
            fallbackValue = "days",
            description = "Write totals instead of events.")
    private @Nullable SummaryExport summary;

    @Option(
            names = "--format",
            paramLabel = "csv|ndjson",
            description = "Default: ndjson if the output's name says so, and otherwise csv.")
    private @Nullable Format format;

    @Option(names = "--json", description = "The same as --format ndjson.")
    private boolean json;

    @Option(
            names = {"--output", "-o"},
            paramLabel = "FILE",
            description = "Where to write, gzipped if it ends in .gz (default: standard output).")
    private @Nullable Path output;

    @Mixin
    private ServerAccess server;

    @Override
    public Integer call() throws InterruptedException {
        if (output != null && Files.exists(output) && !Files.isRegularFile(output)) {
            throw new CommandFailed("--output must be a file, got " + output);
        }
        try (InputStream export = new RemoteShop(server).download("/api/export?" + query())) {
            if (output == null) {
                print(export);
            } else {
                WholeFile.write(output, draft -> save(export, draft), StandardCopyOption.ATOMIC_MOVE);
            }
            return 0;
        } catch (IOException e) {
            throw new CommandFailed("the export is incomplete: " + DataDirectory.reasonOf(e));
        }
    }

    private String query() {
        boolean namedAsJson = json || String.valueOf(output).matches("(?i).*\\.(ndjson|jsonl|json)(\\.gz)?");
        Format chosen = Objects.requireNonNullElse(format, namedAsJson ? Format.NDJSON : Format.CSV);
        return "format=" + chosen.label()
                + (from == null ? "" : "&from=" + from)
                + (to == null ? "" : "&to=" + to)
                + (summary == null ? "" : "&summary=" + summary.name().toLowerCase(Locale.ROOT));
    }

    /** Not through System.out, which would swallow the error of a full disk or a closed pipe. */
    private static void print(InputStream export) throws IOException {
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out))) {
            export.transferTo(out);
        }
    }

    private void save(InputStream export, Path draft) throws IOException {
        try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(draft));
                OutputStream out = String.valueOf(output).endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            export.transferTo(out);
        }
    }
}
