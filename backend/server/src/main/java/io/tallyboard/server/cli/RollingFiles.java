package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.tallyboard.core.json.Json;
import io.tallyboard.files.table.SpreadsheetText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes results as numbered files. Each is written under a hidden name, and renamed once it is whole and on disk. */
final class RollingFiles {
    enum Format {
        CSV,
        NDJSON
    }

    private static final String PREFIX = "results-";

    private final Path directory;
    private final Format format;
    private final long rowsPerFile;

    /** Refuses a directory that holds earlier results, which a reader could not tell from the new ones. */
    RollingFiles(Path directory, Format format, long rowsPerFile) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.format = format;
        this.rowsPerFile = rowsPerFile;
        try (Stream<Path> files = Files.list(directory)) {
            if (files.anyMatch(file -> file.getFileName().toString().startsWith(PREFIX))) {
                throw new CommandFailed(directory + " already holds results; remove them or choose another --output");
            }
        }
    }

    List<Path> write(WindowResults rows) throws IOException {
        List<Path> written = new ArrayList<>();
        while (rows.hasNext()) {
            String extension = format.name().toLowerCase(Locale.ROOT);
            String name = String.format(Locale.ROOT, "%s%05d.%s", PREFIX, written.size() + 1, extension);
            Path partial = directory.resolve("." + name + ".partial");
            try {
                writeFile(partial, rows);
                written.add(Files.move(partial, directory.resolve(name), StandardCopyOption.ATOMIC_MOVE));
            } finally {
                Files.deleteIfExists(partial);
            }
        }
        return written;
    }

    private void writeFile(Path file, WindowResults rows) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            if (format == Format.CSV) {
                writeCsv(out, rows);
            } else {
                writeNdjson(out, rows);
            }
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }

    private void writeCsv(OutputStream out, WindowResults rows) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(out)) {
            csv.writeRecord(rows.names());
            for (long written = 0; written < rowsPerFile && rows.hasNext(); written++) {
                List<String> cells = rows.nextCells();
                // The key is the only cell that starts with a user's text.
                cells.set(0, SpreadsheetText.guard(cells.get(0)));
                csv.writeRecord(cells);
            }
        }
    }

    private void writeNdjson(OutputStream out, WindowResults rows) throws IOException {
        try (JsonGenerator json = Json.MAPPER.createGenerator(out).setRootValueSeparator(null)) {
            for (long written = 0; written < rowsPerFile && rows.hasNext(); written++) {
                rows.writeNext(json);
                json.writeRaw('\n');
            }
        }
    }
}
