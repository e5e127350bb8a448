package io.tallyboard.files.table;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** One sheet of an XLSX workbook. Formulas give their saved results, and dates come out in ISO 8601. */
final class SheetTable implements Table {
    private static final ReadingOptions WITH_FORMATS = new ReadingOptions(true, true);
    /** What a spreadsheet shows of a number; the digits past these are the noise of binary fractions. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final int MAX_SCALE = 400;
    private static final Pattern DATE_FORMAT = Pattern.compile("(?i)(\\[[^]]*])*[^\"\\[#0]*(yy|dd|d/|/d|h:mm).*");

    private final InputFile file;
    private final String sheetName;
    private final Header header;

    private SheetTable(InputFile file, String sheetName, Header header) {
        this.file = file;
        this.sheetName = sheetName;
        this.header = header;
    }

    static SheetTable open(InputFile file, @Nullable String wanted, Predicate<String> expected) {
        List<SheetTable> tables = new ArrayList<>();
        List<String> names = new ArrayList<>();
        try (ReadableWorkbook workbook = workbook(file)) {
            for (Sheet sheet : workbook.getSheets().toList()) {
                names.add(sheet.getName());
                if (wanted == null ? isShown(sheet) : sheet.getName().equalsIgnoreCase(wanted)) {
                    Header.among(firstRows(sheet), expected)
                            .ifPresent(header -> tables.add(new SheetTable(file, sheet.getName(), header)));
                }
            }
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        }
        long mostNames = tables.stream()
                .mapToLong(table -> table.header.expectedNames())
                .max()
                .orElse(0);
        tables.removeIf(table -> table.header.expectedNames() < mostNames);
        if (tables.size() != 1) {
            String found = tables.isEmpty() ? "No sheet to read was found" : "Several sheets could be the one to read";
            throw new FileProblem(found + ". Choose with --sheet among: " + String.join(", ", names) + ".");
        }
        return tables.get(0);
    }

    @Override
    public List<String> columns() {
        return header.columns();
    }

    @Override
    public void read(Collection<Integer> used, Visitor visitor) {
        try (ReadableWorkbook workbook = workbook(file);
                Stream<Row> stream = workbook.findSheet(sheetName).orElseThrow().openStream()) {
            Iterator<Row> rows = stream.iterator();
            Cells cells = new Cells();
            boolean more = true;
            while (more && fillNext(rows, cells)) {
                more = !header.isAboveData(cells) || visitor.row(cells);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static boolean isShown(Sheet sheet) {
        SheetVisibility visibility = sheet.getVisibility();
        return visibility != SheetVisibility.HIDDEN && visibility != SheetVisibility.VERY_HIDDEN;
    }

    private static ReadableWorkbook workbook(InputFile file) throws IOException {
        if (!file.isGzipped()) {
            return new ReadableWorkbook(file.path().toFile(), WITH_FORMATS);
        }
        try (InputStream unzipped = file.bytes()) {
            return new ReadableWorkbook(unzipped, WITH_FORMATS);
        }
    }

    private static Map<Long, List<String>> firstRows(Sheet sheet) throws IOException {
        Map<Long, List<String>> first = new LinkedHashMap<>();
        try (Stream<Row> stream = sheet.openStream()) {
            Iterator<Row> rows = stream.iterator();
            Cells cells = new Cells();
            while (first.size() < Header.ROWS_SEARCHED && fillNext(rows, cells)) {
                first.put(cells.line(), cells.texts());
            }
        }
        return first;
    }

    private static boolean fillNext(Iterator<Row> rows, Cells cells) {
        try {
            if (!rows.hasNext()) {
                return false;
            }
            Row row = rows.next();
            cells.begin(row.getRowNum());
            for (Cell cell : row) {
                add(cell, cells);
            }
            return true;
        } catch (RuntimeException e) {
            throw unreadable(e);
        }
    }

    private static void add(@Nullable Cell cell, Cells cells) {
        if (cell == null) {
            cells.add("", false, false);
        } else if (cell.getValue() instanceof BigDecimal number && Math.abs(number.scale()) < MAX_SCALE) {
            boolean date = isDate(cell, number);
            cells.add(date ? dateText(cell, number) : numberText(number), !date, false);
        } else if (cell.getValue() == null && cell.getFormula() != null && cell.getRawValue() == null) {
            // No result was saved. The formula's text gets its row refused, where an empty cell might pass unseen.
            cells.add("=" + cell.getFormula(), false, false);
        } else {
            cells.add(cell.getText(), false, false);
        }
    }

    private static boolean isDate(Cell cell, BigDecimal number) {
        String format = cell.getDataFormatString();
        return format != null
                && number.signum() >= 0
                && DATE_FORMAT.matcher(format).matches();
    }

    private static String numberText(BigDecimal number) {
        BigDecimal shown = number.scale() > 0 ? number.round(SHOWN_DIGITS) : number;
        return shown.stripTrailingZeros().toPlainString();
    }

    private static String dateText(Cell cell, BigDecimal days) {
        LocalDateTime time = cell.asDate().plus(500, ChronoUnit.MILLIS).truncatedTo(ChronoUnit.SECONDS);
        return days.compareTo(BigDecimal.ONE) < 0 ? time.toLocalTime().toString() : time.toString();
    }

    static FileProblem unreadable(Exception cause) {
        return new FileProblem("The file is a zip archive but not a readable .xlsx workbook (" + cause.getMessage()
                + "). Unpack it, or save it again as .xlsx or CSV.");
    }
}
