package io.tallyboard.server.cli;

import io.tallyboard.files.export.Format;
import io.tallyboard.files.export.SummaryExport;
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
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write stored events, or their totals, as CSV or NDJSON.", sortOptions = false)
final class ExportCommand implements Runnable {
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
    public void run() {
        try (InputStream export = new RemoteShop(server).download("/api/export?" + query())) {
            if (output == null) {
                print(export);
            } else {
                save(export, output.toAbsolutePath());
            }
        } catch (IOException e) {
            throw new CommandFailed("the export is incomplete: " + e);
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

    /** The file appears only once it is whole, and only its owner may read it. */
    private static void save(InputStream export, Path file) throws IOException {
        Path folder = file.getParent();
        if (folder == null || !Files.isDirectory(folder) || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new CommandFailed("--output must be a file in a folder that exists, got " + file);
        }
        Path partial = Files.createTempFile(folder, ".tallyboard-", ".partial");
        partial.toFile().deleteOnExit();
        try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(partial));
                OutputStream out = file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
            export.transferTo(out);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
