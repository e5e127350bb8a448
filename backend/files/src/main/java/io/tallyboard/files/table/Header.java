package io.tallyboard.files.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The row that names a grid's columns.
 *
 * @param expectedNames how many of its names the caller knows
 * @param rowsOfItsWidth how many of the first rows have as many cells
 * @param usualWidth how many cells most of the first rows below it have
 */
record Header(long line, List<String> names, long expectedNames, long rowsOfItsWidth, int usualWidth) {
    static final int ROWS_SEARCHED = 100;
    static final Comparator<Header> BY_LIKELIHOOD = Comparator.comparingLong(Header::expectedNames)
            .thenComparing(header -> header.names.size() > 1)
            .thenComparingLong(Header::rowsOfItsWidth)
            .thenComparingInt(header -> header.names.size());

    /** The first row with the most expected names or, if none has two, the first that is about as full as any. */
    static Optional<Header> among(Map<Long, List<String>> rowsByLine, Predicate<String> expected) {
        List<Header> candidates = new ArrayList<>();
        rowsByLine.forEach((line, cells) -> {
            long sameWidth = rowsByLine.values().stream()
                    .filter(other -> other.size() == cells.size())
                    .count();
            long known = cells.stream().distinct().filter(expected).count();
            candidates.add(new Header(line, cells, known, sameWidth, usualWidthBelow(line, rowsByLine)));
        });
        long mostKnown =
                candidates.stream().mapToLong(Header::expectedNames).max().orElse(0);
        long fullest = candidates.stream().mapToLong(Header::filled).max().orElse(0);
        return candidates.stream()
                .filter(row -> mostKnown >= 2 ? row.expectedNames == mostKnown : row.filled() * 2 > fullest)
                .findFirst();
    }

    /** The names, with one made up for a column that has none and a number after a repeat. */
    List<String> columns() {
        Set<String> columns = new LinkedHashSet<>();
        for (String written : names) {
            String name = written.isEmpty() ? "Column " + (columns.size() + 1) : written.replaceAll("\\s+", " ");
            String distinct = name;
            for (int repeat = 2; !columns.add(distinct); repeat++) {
                distinct = name + " (" + repeat + ")";
            }
        }
        return List.copyOf(columns);
    }

    boolean isAboveData(Cells row) {
        return row.line() > line && !row.isBlankFrom(0) && !isRepeatedBy(row);
    }

    private static int usualWidthBelow(long line, Map<Long, List<String>> rowsByLine) {
        int[] widths = rowsByLine.entrySet().stream()
                .filter(row -> row.getKey() > line)
                .mapToInt(row -> row.getValue().size())
                .sorted()
                .toArray();
        return widths.length == 0 ? 0 : widths[(widths.length - 1) / 2];
    }

    private boolean isRepeatedBy(Cells row) {
        for (int column = 0; column < names.size(); column++) {
            String name = names.get(column);
            int length = row.isEmpty(column) ? 0 : row.length(column);
            if (length != name.length() || !name.equalsIgnoreCase(row.text(column))) {
                return false;
            }
        }
        return true;
    }

    private long filled() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }
}
