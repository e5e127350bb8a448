package io.tallyboard.files.value;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Takes a written date and time apart without deciding which number is the day. It is a scanner, not a list of
 * formatters tried in turn, because it must keep up with millions of rows. Anything it does not know makes it throw
 * {@link DateTimeException}.
 */
final class DateParts {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final String SEPARATORS = " -/.,年月日년월일\u00A0\u202F";
    private static final int MAX_DIGITS = 9;

    /** The date's numbers as written, and how many digits each had. A named month is not among them. */
    final int[] numbers = new int[3];

    final int[] digits = new int[3];
    int count;
    int namedMonth;
    int offsetSeconds;

    private final ZoneId zone;
    private boolean timed;
    private int hour;
    private int millisPastHour;
    /** 0 for AM, 12 for PM, -1 on the 24-hour clock. */
    private int halfDay;

    private char[] text = new char[0];
    private int at;
    private int end;
    private int lastDigits;

    DateParts(ZoneId zone) {
        this.zone = zone;
    }

    void scanDate(char[] chars, int start, int length) {
        count = 0;
        namedMonth = 0;
        offsetSeconds = NO_OFFSET;
        scanTime(chars, start, length);
        require(hasDate());
    }

    /** Reads a time of day from a column of its own, in place of any that the date had. */
    void scanTime(char[] chars, int start, int length) {
        text = chars;
        at = start;
        end = start + length;
        timed = false;
        hour = 0;
        millisPastHour = 0;
        halfDay = -1;
        while (at < end) {
            char c = text[at];
            if (isDigit(c)) {
                readNumberOrTime();
            } else if (timed && (c == '+' || c == '-') && isDigit(peek(1))) {
                readOffset();
            } else if (c == '-' || c == ' ' || SEPARATORS.indexOf(c) >= 0) {
                at++;
            } else if ((c == '[' || c == '(') && offsetSeconds != NO_OFFSET) {
                at = end; // The zone's name says no more than the offset before it.
            } else {
                readWord();
            }
        }
    }

    int millisOfDay() {
        require(halfDay < 0 ? hour < 24 : hour <= 12);
        return (halfDay < 0 ? hour : hour % 12 + halfDay) * 3_600_000 + millisPastHour;
    }

    private boolean hasDate() {
        return count + (namedMonth > 0 ? 1 : 0) == 3;
    }

    private void readNumberOrTime() {
        int number = readNumber();
        if (hasDate() || peek(0) == ':') {
            readTime(number);
        } else if (count == 0 && lastDigits == 8) {
            addToDate(number / 10_000, 4);
            addToDate(number / 100 % 100, 2);
            addToDate(number % 100, 2);
        } else {
            addToDate(number, lastDigits);
        }
    }

    private void addToDate(int number, int itsDigits) {
        require(!hasDate());
        numbers[count] = number;
        digits[count++] = itsDigits;
    }

    private void readTime(int first) {
        require(!timed);
        timed = true;
        int minute = 0;
        int second = 0;
        if (lastDigits == 4 || lastDigits == 6) {
            int compact = lastDigits == 4 ? first * 100 : first;
            hour = compact / 10_000;
            minute = compact / 100 % 100;
            second = compact % 100;
        } else {
            require(lastDigits <= 2);
            hour = first;
            if (skipBeforeDigit(':') || skipBeforeDigit('.') || skipBeforeDigit('h') || skipBeforeDigit('时')) {
                minute = readNumber();
                second = skipBeforeDigit(':') || skipBeforeDigit('.') || skipBeforeDigit('分') ? readNumber() : 0;
                at += peek(0) == '分' || peek(0) == '秒' ? 1 : 0;
            }
        }
        require(minute < 60 && second < 60);
        millisPastHour = (minute * 60 + second) * 1000;
        if (skipBeforeDigit('.') || skipBeforeDigit(',')) {
            for (int place = 100; isDigit(peek(0)); place /= 10) {
                millisPastHour += (text[at++] - '0') * place;
            }
        }
    }

    private void readOffset() {
        require(offsetSeconds == NO_OFFSET || offsetSeconds == 0);
        int sign = text[at++] == '-' ? -1 : 1;
        int hours = readNumber();
        int minutes = 0;
        if (lastDigits > 2) {
            minutes = hours % 100;
            hours /= 100;
        } else if (skipBeforeDigit(':')) {
            minutes = readNumber();
        }
        require(hours <= 18 && minutes < 60);
        offsetSeconds = sign * (hours * 60 + minutes) * 60;
    }

    private void readWord() {
        int start = at;
        while (Character.isLetter(peek(0))) {
            at++;
        }
        require(at > start);
        if (at - start == 1) {
            readLetter(Character.toLowerCase(text[start]));
            return;
        }
        String word = new String(text, start, at - start).toLowerCase(Locale.ROOT);
        switch (word) {
            case "am", "上午" -> halfDay = 0;
            case "pm", "下午" -> halfDay = 12;
            default -> readName(word);
        }
    }

    private void readLetter(char letter) {
        if (letter == 'z') {
            offsetSeconds = 0;
        } else if ((letter == 'a' || letter == 'p') && peek(0) == '.' && Character.toLowerCase(peek(1)) == 'm') {
            halfDay = letter == 'a' ? 0 : 12;
            at += 2;
        } else {
            require(letter == 't' || letter == 'à');
        }
    }

    private void readName(String word) {
        Integer month = DateWords.month(word);
        Integer zoneHours = DateWords.zoneHours(word);
        if (month != null) {
            require(namedMonth == 0 && !hasDate());
            namedMonth = month;
        } else if (zoneHours != null) {
            offsetSeconds = offsetSeconds == NO_OFFSET ? zoneHours * 3600 : offsetSeconds;
        } else {
            require(DateWords.isFiller(word) || isOwnZone(word));
        }
    }

    private boolean isOwnZone(String word) {
        TimeZone own = TimeZone.getTimeZone(zone);
        return word.equalsIgnoreCase(own.getDisplayName(false, TimeZone.SHORT, Locale.US))
                || word.equalsIgnoreCase(own.getDisplayName(true, TimeZone.SHORT, Locale.US));
    }

    private int readNumber() {
        int start = at;
        int number = 0;
        while (at < end && isDigit(text[at])) {
            number = number * 10 + (text[at++] - '0');
        }
        lastDigits = at - start;
        require(lastDigits <= MAX_DIGITS);
        return number;
    }

    private boolean skipBeforeDigit(char separator) {
        boolean found = peek(0) == separator && isDigit(peek(1));
        at += found ? 1 : 0;
        return found;
    }

    private char peek(int ahead) {
        return at + ahead < end ? text[at + ahead] : 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("not a date");
        }
    }
}
