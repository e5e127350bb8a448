package io.tallyboard.files.table;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Separated values. The separator is the one that gives the likeliest header. */
final class CsvTable implements Table {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int MAX_CELL_CHARS = 1 << 20;
    private static final int MAX_CELLS = 16_384;
    private static final int MAX_ROW_CHARS = 1 << 22;

    private final InputFile file;
    private final CsvReader.CsvReaderBuilder dialect;
    private final Header header;

    private CsvTable(InputFile file, CsvReader.CsvReaderBuilder dialect, Header header) {
        this.file = file;
        this.dialect = dialect;
        this.header = header;
    }

    static CsvTable open(InputFile file, Predicate<String> expected) {
        String head = file.head();
        List<CsvTable> readings = new ArrayList<>();
        for (char separator : SEPARATORS) {
            CsvReader.CsvReaderBuilder dialect = CsvReader.builder()
                    .fieldSeparator(separator)
                    .allowExtraFields(true)
                    .allowMissingFields(true)
                    .maxBufferSize(MAX_CELL_CHARS)
                    // This parser is slower, so it is used only on files that need it.
                    .trimWhitespacesAroundQuotes(head.contains(separator + " \"") || head.contains("\" " + separator));
            Header.among(firstRows(dialect, head), expected)
                    .ifPresent(header -> readings.add(new CsvTable(file, dialect, header)));
        }
        return readings.stream()
                .max(Comparator.comparing(table -> table.header, Header.BY_LIKELIHOOD))
                .orElseThrow(() -> new FileProblem("The file is empty, or has no row of column names."));
    }

    @Override
    public List<String> columns() {
        return header.columns();
    }

    @Override
    public void read(Collection<Integer> used, Visitor visitor) {
        Filler filler = new Filler();
        int width = header.names().size();
        int widest = Math.max(width, header.usualWidth());
        try (CsvReader<Cells> rows = dialect.build(filler, file.text())) {
            boolean endsInsideQuotes = false;
            long lastLine = 0;
            for (Cells row : rows) {
                endsInsideQuotes = filler.lastCellEndsALine;
                lastLine = row.line();
                if (!header.isAboveData(row)) {
                    continue;
                }
                // Even an empty cell too many may mean that a comma in a number has pushed the others along.
                if (row.size() > widest || !row.isBlankFrom(width)) {
                    visitor.broken(
                            row.line(),
                            "has %d cells but the header has %d; a value that holds the separator needs quotes"
                                    .formatted(row.size(), width));
                } else if (!visitor.row(row)) {
                    return;
                }
            }
            if (endsInsideQuotes) {
                throw new FileProblem("Line " + lastLine + " opens a quote that is never closed.");
            }
        } catch (IOException e) {
            throw file.problem(e);
        } catch (UncheckedIOException | CsvParseException e) {
            if (e.getCause() instanceof IOException cause) {
                throw file.problem(cause);
            }
            throw new FileProblem(("Line %d is not valid CSV: it has a stray or unclosed quote, a cell of over a"
                            + " million characters, over four million in all, or over %d cells.")
                    .formatted(filler.cells.line(), MAX_CELLS));
        }
    }

    private static Map<Long, List<String>> firstRows(CsvReader.CsvReaderBuilder dialect, String head) {
        Map<Long, List<String>> rows = new LinkedHashMap<>();
        Filler filler = new Filler();
        try {
            dialect.build(filler, head).stream()
                    .limit(Header.ROWS_SEARCHED)
                    .forEach(row -> rows.put(row.line(), row.texts()));
            return rows;
        } catch (CsvParseException e) {
            if (rows.isEmpty() && filler.cells.size() == MAX_CELLS) {
                throw new FileProblem("The file has more than " + MAX_CELLS + " columns.");
            }
            // The wrong separator, which then loses to another, or a fault that the full reading reports.
            return rows;
        }
    }

    /** Takes the parser's cells without making a string of each. */
    private static final class Filler extends CsvCallbackHandler<Cells> {
        private final Cells cells = new Cells();
        private boolean lastCellEndsALine;

        @Override
        protected void beginRecord(long line) {
            cells.begin(line);
        }

        @Override
        protected void addField(char[] text, int start, int length, boolean quoted) {
            if (cells.size() == MAX_CELLS || cells.start(cells.size()) + length > MAX_ROW_CHARS) {
                throw new CsvParseException("too large a row");
            }
            cells.add(text, start, length);
            lastCellEndsALine = quoted && length > 0 && text[start + length - 1] == '\n';
        }

        @Override
        protected void setComment(char[] text, int start, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected RecordType getRecordType() {
            return cells.size() == 0 ? RecordType.EMPTY : RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return cells.size();
        }

        @Override
        protected Cells buildRecord() {
            return cells;
        }
    }
}
