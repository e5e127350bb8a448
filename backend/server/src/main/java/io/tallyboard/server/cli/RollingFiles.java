package io.tallyboard.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.files.table.SpreadsheetText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
    private final Columns columns;

    /** Refuses a directory that holds earlier results, which a reader could not tell from the new ones. */
    RollingFiles(Path directory, Format format, long rowsPerFile, Columns columns) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.format = format;
        this.rowsPerFile = rowsPerFile;
        this.columns = columns;
        try (Stream<Path> files = Files.list(directory)) {
            if (files.anyMatch(file -> file.getFileName().toString().startsWith(PREFIX))) {
                throw new CommandFailed(directory + " already holds results; remove them or choose another --output");
            }
        }
    }

    List<Path> write(Iterator<Row> rows) throws IOException {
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

    /** A value as one cell of a table. */
    static String cellOf(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return new String(Json.write(list), UTF_8);
        }
        return value == null ? "" : value.toString();
    }

    private void writeFile(Path file, Iterator<Row> rows) throws IOException {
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

    private void writeCsv(OutputStream out, Iterator<Row> rows) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(out)) {
            csv.writeRecord(columns.names());
            for (long written = 0; written < rowsPerFile && rows.hasNext(); written++) {
                List<String> cells = new ArrayList<>();
                columns.values(rows.next()).forEach(value -> cells.add(cellOf(value)));
                // The key is the only cell that starts with a user's text.
                cells.set(0, SpreadsheetText.guard(cells.get(0)));
                csv.writeRecord(cells);
            }
        }
    }

    private void writeNdjson(OutputStream out, Iterator<Row> rows) throws IOException {
        try (JsonGenerator json = Json.MAPPER.createGenerator(out).setRootValueSeparator(null)) {
            for (long written = 0; written < rowsPerFile && rows.hasNext(); written++) {
                columns.write(rows.next(), json);
                json.writeRaw('\n');
            }
        }
    }
}
