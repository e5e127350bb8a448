package io.tallyboard.files.value;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.FileProblem;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One of two ways to write a column, such as day first or month first. Values that can be read only one way are
 * evidence; the others are read by an assumption, and the file is read again if the evidence turns out to be against it.
 */
public final class Convention<T extends Enum<T>> {
    private final String column;
    private final String options;
    private final boolean given;
    private final Map<T, String> evidence = new TreeMap<>();

    private T assumed;
    private @Nullable T lastShown;
    private @Nullable String firstUnclear;

    /** @param options how the user settles it, for the message */
    Convention(String column, @Nullable T given, T usual, String options) {
        this.column = column;
        this.options = options;
        this.given = given != null;
        this.assumed = given == null ? usual : given;
    }

    boolean isGiven() {
        return given;
    }

    T assumed() {
        return assumed;
    }

    /** Notes a value that can only be written {@code way}. */
    void shownBy(T way, Cells row, int cell) {
        if (way != lastShown) {
            lastShown = way;
            evidence.computeIfAbsent(way, unused -> example(row, cell));
        }
    }

    /** How to read a value that could be written either way. */
    T assumeFor(Cells row, int cell) {
        if (firstUnclear == null) {
            firstUnclear = example(row, cell);
        }
        return assumed;
    }

    /** Lets a column that shows nothing itself go by what another does. */
    void borrowFrom(Convention<T> other) {
        if (evidence.isEmpty() && other.evidence.size() == 1) {
            evidence.putAll(other.evidence);
        }
    }

    /** Assumes what the evidence so far shows. Returns whether values already read would now be read differently. */
    boolean revise() {
        if (given || evidence.size() != 1 || evidence.containsKey(assumed)) {
            return false;
        }
        assumed = evidence.keySet().iterator().next();
        return firstUnclear != null;
    }

    /** Throws if some value could be read two ways and the whole column does not say which. */
    void checkSettled() {
        if (given || firstUnclear == null || evidence.size() == 1) {
            return;
        }
        String cause = evidence.isEmpty()
                ? "no other value settles it"
                : "the column has both " + String.join(" and ", evidence.values());
        throw new FileProblem("In column %s, %s can be read in two ways, and %s. Give %s."
                .formatted(InvalidField.quote(column), firstUnclear, cause, options));
    }

    private static String example(Cells row, int cell) {
        return InvalidField.quote(row.text(cell)) + " (line " + row.line() + ")";
    }
}
