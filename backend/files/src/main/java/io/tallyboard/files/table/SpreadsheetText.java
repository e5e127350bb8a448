package io.tallyboard.files.table;

import java.util.regex.Pattern;

/** Keeps text from being run as a formula when a spreadsheet opens a CSV file, and undoes that on the way back. */
public final class SpreadsheetText {
    /** Leading apostrophes count too, so that text which already looks guarded comes back as it was. */
    private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\t\r＝＋－＠]");

    private SpreadsheetText() {}

    public static String guard(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    public static String unguard(String text) {
        return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
    }
}
