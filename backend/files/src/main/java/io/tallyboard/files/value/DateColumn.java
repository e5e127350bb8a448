package io.tallyboard.files.value;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.event.Timestamps;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.FileProblem;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a column of dates, perhaps with a second column for the time of day, into epoch milliseconds. */
public final class DateColumn {
    private static final String FIELD = "timestamp";
    private static final int MAX_LENGTH = 100;
    private static final long DAY_MILLIS = 86_400_000;
    private static final long SPREADSHEET_DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final int FIRST_YEAR_OF_LAST_CENTURY = 70;
    private static final int OFFSET_CHANGES = Integer.MAX_VALUE;
    private static final Pattern DAY_FRACTION = Pattern.compile("0([.,]\\d+)?|\\d([.,]\\d+)?[eE]-\\d{1,2}");
    private static final Pattern COMPACT = Pattern.compile("(19|20)\\d{10}(\\d\\d)?");

    private final int dateColumn;
    private final int timeColumn;
    private final String header;
    private final ZoneId zone;
    private final Convention<DateOrder> order;
    private final DateParts parts;
    private final Timestamps epochs;
    private final Long2IntOpenHashMap offsetByDay = new Long2IntOpenHashMap();

    // Which values the first and last numbers of dates like 24/03/15 have taken, as bit sets.
    private long firstNumbers;
    private long lastNumbers;

    /** @param timeColumn -1 if there is none */
    public DateColumn(int dateColumn, int timeColumn, String header, ZoneId zone, @Nullable DateOrder given) {
        this.dateColumn = dateColumn;
        this.timeColumn = timeColumn;
        this.header = header;
        this.zone = zone;
        this.order = new Convention<>(header, given, DateOrder.MDY, "--date-order mdy or --date-order dmy");
        this.parts = new DateParts(zone);
        this.epochs = new Timestamps(FIELD, zone);
        offsetByDay.defaultReturnValue(DateParts.NO_OFFSET);
    }

    public boolean isEmptyIn(Cells row) {
        return row.isEmpty(dateColumn);
    }

    /** Throws {@link InvalidField} unless the cell, which must not be empty, holds a real date. */
    public long read(Cells row) {
        try {
            DateParts.require(row.length(dateColumn) <= MAX_LENGTH);
            row.narrow(dateColumn);
            int wholeDigits = wholeDigitsOfNumber(row);
            if (wholeDigits == 5) {
                return readSerial(row);
            }
            if (wholeDigits >= 9) {
                return readLongNumber(row);
            }
            parts.scanDate(row.chars(), row.start(dateColumn), row.length(dateColumn));
            return instantOf(epochDay(row), parts.millisOfDay(), row);
        } catch (DateTimeException e) {
            String written = (row.text(dateColumn) + " " + row.text(timeColumn)).strip();
            String inOrder = order.isGiven() ? " in the order given by --date-order" : "";
            throw new InvalidField(
                    FIELD, "must be a real date and time" + inOrder + ", got " + InvalidField.quote(written));
        }
    }

    /** The time as the file's zone shows it. What is derived from it stays the same if {@code --zone} is changed. */
    public LocalDateTime asWritten(long time) {
        return LocalDateTime.ofInstant(Instant.ofEpochMilli(time), zone);
    }

    /** Goes by the rows read so far. Returns whether they must be read again. */
    public boolean revise() {
        return order.revise();
    }

    public void checkSettled() {
        // Days vary more than years do. If the last number varies more than the first, the year may well come first.
        if (!order.isGiven() && Long.bitCount(lastNumbers) > Long.bitCount(firstNumbers)) {
            throw new FileProblem("The dates in column " + InvalidField.quote(header) + " have two-digit years that may"
                    + " come first or last. Give --date-order ymd, --date-order dmy or --date-order mdy.");
        }
        order.checkSettled();
    }

    /** The digits before the fraction if the cell is a bare number; else 0. */
    private int wholeDigitsOfNumber(Cells row) {
        char[] text = row.chars();
        int start = row.start(dateColumn);
        int length = row.length(dateColumn);
        int whole = length;
        for (int i = 0; i < length; i++) {
            char c = text[start + i];
            if ((c == '.' || c == ',') && whole == length) {
                whole = i;
            } else if (c < '0' || c > '9') {
                return 0;
            }
        }
        return whole;
    }

    /** A spreadsheet's count of days. */
    private long readSerial(Cells row) {
        long millis = daysToMillis(row.text(dateColumn));
        parts.scanDate("1899-12-30".toCharArray(), 0, 10);
        return instantOf(SPREADSHEET_DAY_ZERO + millis / DAY_MILLIS, millis % DAY_MILLIS, row);
    }

    private long readLongNumber(Cells row) {
        String number = row.text(dateColumn);
        if (!COMPACT.matcher(number).matches()) {
            return epochs.epoch(NumberField.parse(FIELD, number.replace(',', '.')));
        }
        String spaced = number.substring(0, 8) + " " + number.substring(8);
        parts.scanDate(spaced.toCharArray(), 0, spaced.length());
        return instantOf(epochDay(row), parts.millisOfDay(), row);
    }

    private long epochDay(Cells row) {
        int[] numbers = parts.numbers;
        if (parts.namedMonth > 0) {
            int yearAt = parts.digits[0] == 4 || (order.isGiven() && order.assumed() == DateOrder.YMD) ? 0 : 1;
            return epochDay(yearAt, parts.namedMonth, numbers[1 - yearAt]);
        }
        if (parts.digits[0] == 4 || order.assumed() == DateOrder.YMD) {
            return epochDay(0, numbers[1], numbers[2]);
        }
        if (parts.digits[2] == 2) {
            boolean couldBeYearFirst = parts.digits[0] == 2 && numbers[1] <= 12 && numbers[2] <= 31;
            firstNumbers |= couldBeYearFirst ? 1L << numbers[0] : -1L;
            lastNumbers |= 1L << numbers[2];
        }
        if (order.isGiven() || numbers[0] == numbers[1]) {
            return epochDay(order.assumed());
        }
        if (numbers[0] <= 12 && numbers[1] <= 12) {
            return epochDay(order.assumeFor(row, dateColumn));
        }
        DateOrder shown = numbers[0] > 12 ? DateOrder.DMY : DateOrder.MDY;
        long day = epochDay(shown);
        order.shownBy(shown, row, dateColumn);
        return day;
    }

    private long epochDay(DateOrder way) {
        int monthAt = way == DateOrder.MDY ? 0 : 1;
        return epochDay(2, parts.numbers[monthAt], parts.numbers[1 - monthAt]);
    }

    private long epochDay(int yearAt, int month, int day) {
        int year = parts.numbers[yearAt];
        if (parts.digits[yearAt] != 4) {
            DateParts.require(parts.digits[yearAt] == 2);
            year += year < FIRST_YEAR_OF_LAST_CENTURY ? 2000 : 1900;
        }
        return LocalDate.of(year, month, day).toEpochDay();
    }

    private long instantOf(long epochDay, long millisOfDay, Cells row) {
        long local = epochDay * DAY_MILLIS + (row.isEmpty(timeColumn) ? millisOfDay : readTimeColumn(row));
        if (parts.offsetSeconds != DateParts.NO_OFFSET) {
            return local - parts.offsetSeconds * 1000L;
        }
        int offset = offsetByDay.get(epochDay);
        if (offset == DateParts.NO_OFFSET) {
            offset = offsetThroughout(LocalDate.ofEpochDay(epochDay));
            offsetByDay.put(epochDay, offset);
        }
        if (offset != OFFSET_CHANGES) {
            return local - offset * 1000L;
        }
        LocalDateTime time = LocalDateTime.ofInstant(Instant.ofEpochMilli(local), ZoneOffset.UTC);
        return time.atZone(zone).toInstant().toEpochMilli();
    }

    private long readTimeColumn(Cells row) {
        int start = row.start(timeColumn);
        int length = row.length(timeColumn);
        DateParts.require(length <= MAX_LENGTH);
        row.narrow(timeColumn);
        boolean clockTime = length > 2 && (row.chars()[start + 1] == ':' || row.chars()[start + 2] == ':');
        if (!clockTime && DAY_FRACTION.matcher(row.text(timeColumn)).matches()) {
            return Math.min(daysToMillis(row.text(timeColumn)), DAY_MILLIS - 1);
        }
        parts.scanTime(row.chars(), start, length);
        return parts.millisOfDay();
    }

    private int offsetThroughout(LocalDate day) {
        ZoneOffset before = zone.getRules().getOffset(day.minusDays(1).atStartOfDay());
        ZoneOffset after = zone.getRules().getOffset(day.plusDays(2).atStartOfDay());
        return before.equals(after) ? before.getTotalSeconds() : OFFSET_CHANGES;
    }

    /** To the nearest second: 08:26 is saved as 0.35138888, a hair short of it. */
    private static long daysToMillis(String days) {
        return Math.round(NumberField.parse(FIELD, days.replace(',', '.')).doubleValue() * 86_400) * 1000;
    }
}
