package io.tallyboard.files.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A CSV, TSV, XLSX, JSON or NDJSON file, gzipped or not, as named columns and rows. Titles above the header, empty rows
 * and repeats of the header are left out. Every method throws {@link FileProblem} for a file that cannot be read.
 */
public interface Table {
    interface Visitor {
        /** Returns whether to go on. */
        boolean row(Cells cells);

        /** A row whose cells cannot be told apart. */
        void broken(long line, String reason);
    }

    /**
     * Finds out what kind of file it is, and its columns.
     *
     * @param sheet which sheet of a workbook, or null for the one that has the expected columns
     * @param expected whether a text is a column name that the caller knows; it tells the header from titles
     */
    static Table open(InputFile file, @Nullable String sheet, Predicate<String> expected) {
        if (file.isWorkbook()) {
            return SheetTable.open(file, sheet, expected);
        }
        return file.isJson() ? new JsonTable(new JsonRecords(file)) : CsvTable.open(file, expected);
    }

    /** Distinct names. Those of JSON are paths: {@code customer.id}, {@code items[].price}. */
    List<String> columns();

    /**
     * Reads from the start; it may be called again.
     *
     * @param used the columns that will be looked at. JSON gives a row for each element of the array among them
     */
    void read(Collection<Integer> used, Visitor visitor);

    /** The first rows' values of one column, without the empty ones. */
    default List<String> sample(int column) {
        int rows = 200;
        List<String> values = new ArrayList<>();
        read(List.of(column), new Visitor() {
            private int seen;

            @Override
            public boolean row(Cells cells) {
                if (!cells.isEmpty(column)) {
                    values.add(cells.text(column));
                }
                return ++seen < rows;
            }

            @Override
            public void broken(long line, String reason) {}
        });
        return values;
    }
}
