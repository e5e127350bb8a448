package io.tallyboard.server.cli;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The file and the options of every command that reads orders from one. */
public final class FileArguments {
    /** Memory is faster than a temporary file, and a command has the heap to itself, less what all else takes. */
    private static final long HEAP_BYTES =
            Math.max(16 << 20, Math.min((Runtime.getRuntime().maxMemory() - (256 << 20)) / 3 * 2, 1 << 30));

    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Parameters(index = "0", paramLabel = "FILE", description = "CSV, TSV, XLSX, JSON or NDJSON, gzipped or not.")
    private Path path;

    @Option(
            names = "--map",
            paramLabel = "FIELD=COLUMN",
            description = "Read a column as order_id, timestamp, user_id, category, product, quantity, unit_price,"
                    + " amount, order_total, currency or refund. timestamp=Date+Time joins two columns. Repeatable.")
    private List<String> map = new ArrayList<>();

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "The zone of times that have no offset (default: the shop's, or else this machine's).")
    private @Nullable String zone;

    @Option(names = "--currency", paramLabel = "CODE", description = "The currency of rows that name none.")
    private @Nullable String currency;

    @Option(
            names = "--date-order",
            paramLabel = "mdy|dmy|ymd",
            description = "How to read 01/02/2026 (default: as the whole column shows).")
    private @Nullable String dateOrder;

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            description = "The decimal mark (default: as the whole column shows).")
    private @Nullable String decimal;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Such as windows-1252 or GB18030 (default: UTF-8).")
    private @Nullable String encoding;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of a workbook to read.")
    private @Nullable String sheet;

    @Option(
            names = "--where",
            paramLabel = "COLUMN=VALUE",
            description = "Read only such rows; COLUMN!=VALUE leaves them out. Repeatable.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--keep", paramLabel = "COLUMN", description = "Keep a column as an attribute. Repeatable.")
    private List<String> keep = new ArrayList<>();

    public Path path() {
        return path;
    }

    /** A new copy, which the caller may add to. A wrong value is a usage error. */
    public FileOptions options() {
        try {
            FileOptions options = new FileOptions().heapBytes(HEAP_BYTES);
            map.forEach(options::map);
            where.forEach(options::where);
            keep.forEach(options::keep);
            return options.zone(zone)
                    .currency(currency)
                    .dateOrder(dateOrder)
                    .decimal(decimal)
                    .encoding(encoding)
                    .sheet(sheet);
        } catch (InvalidField invalid) {
            String option = "--" + invalid.field().replace('_', '-');
            throw new ParameterException(command.commandLine(), option + " " + invalid.reason());
        }
    }

    /** Reads the file, showing progress. See {@link OrderFile#read} for a null {@code shop}. */
    public OrderFile read(FileOptions options, @Nullable EventRules shop, Sequence sequence) {
        try (ProgressLine progress = new ProgressLine("Reading")) {
            return OrderFile.read(path, options, shop, sequence, progress);
        }
    }
}
