package io.tallyboard.files.value;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.files.table.Cells;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's numbers as people write them: {@code 1,234.50}, {@code 1 234,50 €}, {@code ($12)}, {@code 12-}.
 * After {@link #read}, its other methods tell of the number read.
 */
public final class NumberColumn {
    private static final String MINUS_SIGNS = "-−–";
    private static final String GROUP_SPACES = " \u00A0\u202F\u2009'’";
    private static final Pattern EXPONENT = Pattern.compile("[eE][+-]?\\d{1,3}");
    private static final int GROUP = 3;
    private static final int SIMPLE_LENGTH = 14;
    private static final long NOT_SIMPLE = -1;

    private final String field;
    private final int column;
    private final Convention<DecimalMark> mark;

    /** The number without its sign, in the plain form that {@link NumberField} reads. */
    private final char[] plain = new char[Limits.NUMBER_LENGTH + 1];

    private int plainLength;
    /** The number in {@link Money} units, in place of {@link #plain}, if it was simple. */
    private long units;

    private boolean negative;
    private boolean zero;
    private String lastSign = "";
    private List<String> lastMeanings = List.of();
    private List<String> currencies = List.of();

    public NumberColumn(String field, int column, String header, @Nullable DecimalMark given) {
        this.field = field;
        this.column = column;
        this.mark = new Convention<>(header, given, DecimalMark.POINT, "--decimal point or --decimal comma");
    }

    /** Returns false for an empty cell, and throws {@link InvalidField} for one that holds no number. */
    public boolean read(Cells row) {
        if (row.isEmpty(column)) {
            return false;
        }
        if (row.length(column) > Limits.NUMBER_LENGTH) {
            throw notANumber(row);
        }
        negative = false;
        currencies = List.of();
        if (readIfSimple(row)) {
            return true;
        }
        row.narrow(column);
        char[] text = row.chars();
        int start = row.start(column);
        int end = start + row.length(column);
        int first = start;
        while (first < end && !isDigit(text[first])) {
            first++;
        }
        int last = first;
        while (last < end && (isDigit(text[last]) || (last + 1 < end && isInside(text[last], text[last + 1])))) {
            last++;
        }
        if (first > start && first < end && isMark(text[first - 1]) && !followsLetter(text, start, first - 1)) {
            first--;
        }
        readDigits(row, first, last);
        if (first > start || last < end) {
            readAround(row, new String(text, start, first - start), new String(text, last, end - last));
        }
        return true;
    }

    public boolean isNegative() {
        return negative && !zero;
    }

    public boolean isZero() {
        return zero;
    }

    /** What a currency sign beside the number can mean; empty if it had none. */
    public List<String> currencies() {
        return currencies;
    }

    /** Sets the field to the number without its sign. */
    public void copyTo(NumberField target) {
        if (units == NOT_SIMPLE) {
            target.set(plain, 0, plainLength);
        } else {
            target.setUnits(units);
        }
    }

    public BigDecimal value() {
        BigDecimal size = units == NOT_SIMPLE
                ? NumberField.parse(field, new String(plain, 0, plainLength))
                : Money.decimal(units);
        return negative ? size.negate() : size;
    }

    public DecimalMark assumedMark() {
        return mark.assumed();
    }

    /** Goes by the rows read so far. Returns whether they must be read again. */
    public boolean revise() {
        return mark.revise();
    }

    /** Call once every row is read: a column that shows no decimal mark of its own goes by its neighbours'. */
    public void borrowFrom(List<NumberColumn> others) {
        others.forEach(other -> mark.borrowFrom(other.mark));
    }

    public void checkSettled() {
        mark.checkSettled();
    }

    /** Nearly every number is bare digits, perhaps with two decimals, and needs only one look. */
    private boolean readIfSimple(Cells row) {
        char[] text = row.chars();
        int start = row.start(column);
        int end = start + row.length(column);
        int markAt = end - start > 3 && isMark(text[end - 3]) ? end - 3 : -1;
        units = NOT_SIMPLE;
        if (end - start > SIMPLE_LENGTH) {
            return false;
        }
        long digits = 0;
        for (int at = start; at < end; at++) {
            if (isDigit(text[at])) {
                digits = digits * 10 + (text[at] - '0');
            } else if (at != markAt) {
                return false;
            }
        }
        if (markAt >= 0 && !row.isNumber(column)) {
            noteMark(DecimalMark.of(text[markAt]), row);
        }
        units = digits * (markAt < 0 ? Money.ONE : Money.CENT);
        zero = digits == 0;
        return true;
    }

    private void readDigits(Cells row, int first, int end) {
        char[] text = row.chars();
        int lastMark = -1;
        int marksLikeIt = 0;
        int separators = 0;
        for (int at = first; at < end; at++) {
            char c = text[at];
            if (isMark(c)) {
                marksLikeIt = lastMark >= 0 && text[lastMark] == c ? marksLikeIt + 1 : 1;
                lastMark = at;
            }
            separators += isDigit(c) ? 0 : 1;
        }
        DecimalMark shown = null;
        int decimalAt = -1;
        if (lastMark >= 0) {
            DecimalMark written = DecimalMark.of(text[lastMark]);
            boolean couldGroup =
                    end - lastMark - 1 == GROUP && lastMark > first && lastMark - first <= GROUP && text[first] != '0';
            if (row.isNumber(column)) {
                decimalAt = lastMark;
            } else if (separators == 1 && couldGroup) {
                decimalAt = mark.assumeFor(row, column) == written ? lastMark : -1;
            } else {
                shown = marksLikeIt > 1 ? written.other() : written;
                decimalAt = marksLikeIt > 1 ? -1 : lastMark;
            }
        }
        copyDigits(row, first, end, decimalAt);
        if (shown != null) {
            noteMark(shown, row);
        }
    }

    private void noteMark(DecimalMark shown, Cells row) {
        if (mark.isGiven() && shown != mark.assumed()) {
            throw new InvalidField(field, "does not agree with --decimal, got " + quoted(row));
        }
        mark.shownBy(shown, row, column);
    }

    /** Groups have three digits, or two in the Indian way, and the last of them always three. */
    private void copyDigits(Cells row, int first, int end, int decimalAt) {
        char[] text = row.chars();
        int wholeEnd = decimalAt < 0 ? end : decimalAt;
        int groupStart = first;
        plain[0] = '0';
        plainLength = first == wholeEnd ? 1 : 0;
        zero = true;
        for (int at = first; at < end; at++) {
            char c = text[at];
            if (isDigit(c)) {
                plain[plainLength++] = c;
                zero &= c == '0';
            } else if (at == decimalAt) {
                plain[plainLength++] = '.';
            } else {
                int digits = at - groupStart;
                boolean likeTheDecimalMark = decimalAt >= 0 && c == text[decimalAt];
                if (at > wholeEnd || likeTheDecimalMark || digits > GROUP || digits < (groupStart == first ? 1 : 2)) {
                    throw notANumber(row);
                }
                groupStart = at + 1;
            }
        }
        if (groupStart > first && wholeEnd - groupStart != GROUP) {
            throw notANumber(row);
        }
    }

    /** Reads what stands before and after the digits: a sign, brackets, a currency, an exponent. */
    private void readAround(Cells row, String before, String after) {
        // "12,-" is a round amount, not a negative one.
        String rest =
                after.equals(".") ? "" : after.startsWith(",-") || after.startsWith(".-") ? after.substring(2) : after;
        if (!rest.isEmpty() && EXPONENT.matcher(rest).matches()) {
            rest.getChars(0, rest.length(), plain, plainLength);
            plainLength += rest.length();
            rest = "";
        }
        boolean bracketed = before.indexOf('(') >= 0 && rest.indexOf(')') >= 0;
        int minuses = bracketed ? 1 : 0;
        StringBuilder sign = new StringBuilder();
        for (char c : (before + rest).toCharArray()) {
            if (MINUS_SIGNS.indexOf(c) >= 0) {
                minuses++;
            } else if (c != '+' && GROUP_SPACES.indexOf(c) < 0 && !(bracketed && (c == '(' || c == ')'))) {
                sign.append(c);
            }
        }
        if (!lastSign.contentEquals(sign)) {
            lastSign = sign.toString();
            lastMeanings = CurrencySigns.meaningsOf(lastSign);
        }
        currencies = lastMeanings;
        negative = minuses == 1;
        // With no digits, only the accountant's zero is a number: a currency sign and a dash.
        boolean hasDigits = before.length() < row.length(column);
        boolean understood = hasDigits ? sign.isEmpty() || !currencies.isEmpty() : negative && !currencies.isEmpty();
        if (!understood || minuses > 1) {
            throw notANumber(row);
        }
    }

    private InvalidField notANumber(Cells row) {
        return new InvalidField(field, "must be a number, got " + quoted(row));
    }

    private String quoted(Cells row) {
        return InvalidField.quote(row.text(column));
    }

    /** The point of {@code Rs.50} ends a word. */
    private static boolean followsLetter(char[] text, int start, int at) {
        return at > start && Character.isLetter(text[at - 1]);
    }

    private static boolean isInside(char separator, char next) {
        return isDigit(next) && (isMark(separator) || GROUP_SPACES.indexOf(separator) >= 0);
    }

    private static boolean isMark(char c) {
        return c == '.' || c == ',';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
