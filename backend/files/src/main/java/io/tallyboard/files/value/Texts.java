package io.tallyboard.files.value;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.TextField;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.SpreadsheetText;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads ids and names, undoing what spreadsheets and data tools do to them. */
public final class Texts {
    private static final Set<String> NOTHING = Set.of("null", "nan", "none", "n/a", "#n/a", "na", "<na>", "\\n", "-");
    private static final Pattern SAVED_AS_DECIMAL = Pattern.compile("(\\d+)[.,]0+");
    private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(,\\d{3})+(\\.0+)?");
    private static final Pattern SHORTENED = Pattern.compile("\\d([.,]\\d+)?[eE]\\+\\d+");

    private Texts() {}

    public static void readName(Cells row, int column, TextField target) {
        if (row.isEmpty(column)) {
            return;
        }
        if (row.chars()[row.start(column)] == '\'') {
            target.set(SpreadsheetText.unguard(row.text(column)));
        } else {
            target.set(row.chars(), row.start(column), row.length(column));
        }
    }

    /** Returns false if the cell is empty, or holds a word for nothing such as {@code NULL}. */
    public static boolean readId(String field, Cells row, int column, TextField target) {
        if (row.isEmpty(column)) {
            return false;
        }
        char[] text = row.chars();
        int start = row.start(column);
        int length = row.length(column);
        if (isPlainId(text, start, start + length)) {
            target.set(text, start, length);
            return true;
        }
        String id = restoredId(field, row.text(column));
        target.set(id);
        return !id.isEmpty();
    }

    private static boolean isPlainId(char[] text, int start, int end) {
        for (int at = start; at < end; at++) {
            if (text[at] == '.' || text[at] == ',' || text[at] == '+') {
                return false;
            }
        }
        return text[start] != '\'' && text[end - 1] >= '0' && text[end - 1] <= '9';
    }

    private static String restoredId(String field, String written) {
        char first = written.charAt(0);
        if (first == '\'') {
            return written.substring(1);
        }
        if (written.length() > 2 && written.startsWith("=\"") && written.endsWith("\"")) {
            return written.substring(2, written.length() - 1);
        }
        if (first < '0' || first > '9') {
            return written.length() <= 4 && NOTHING.contains(written.toLowerCase(Locale.ROOT)) ? "" : written;
        }
        if (GROUPED.matcher(written).matches()) {
            return written.replaceAll(",|\\.0+", "");
        }
        Matcher decimal = SAVED_AS_DECIMAL.matcher(written);
        if (decimal.matches()) {
            return decimal.group(1);
        }
        if (SHORTENED.matcher(written).matches()) {
            throw new InvalidField(
                    field,
                    "is " + InvalidField.quote(written) + ": a spreadsheet has cut its digits off."
                            + " Use the file as it was exported, or format the column as text");
        }
        return written;
    }
}
