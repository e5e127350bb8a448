package io.tallyboard.core.event;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;

/** Reads ISO 8601 and epoch times into epoch milliseconds. Finer fractions are cut off. Not thread-safe. */
public final class Timestamps {
    private static final long NOT_COMMON = Long.MIN_VALUE;
    private static final long DAY_MILLIS = 86_400_000;
    private static final int SECONDS_END = "2026-11-11T00:00:26".length();
    private static final int OFFSET_LENGTH = "+08:00".length();
    private static final BigDecimal FIRST_EPOCH_MILLIS = BigDecimal.TEN.pow(11);
    private static final BigDecimal LAST_EPOCH_MILLIS = BigDecimal.TEN.pow(16);
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendPattern("['T'][' ']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[' '][XXX][XX][X]['['VV']']")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final String field;
    private final ZoneId zone;

    // Events come in runs of one date, so the last date's arithmetic is kept.
    private int lastDate = -1;
    private long lastDateMillis;

    /** A time without an offset is read in {@code zone}. Errors name {@code field}. */
    public Timestamps(String field, ZoneId zone) {
        this.field = field;
        this.zone = zone;
    }

    public long iso(String text) {
        return iso(text.toCharArray(), 0, text.length());
    }

    public long iso(char[] text, int start, int length) {
        try {
            long millis = commonForm(text, start, start + length);
            return millis == NOT_COMMON ? anyForm(new String(text, start, length).strip()) : millis;
        } catch (DateTimeException | ArithmeticException e) {
            throw new InvalidField(
                    field,
                    "must be a real date and time in ISO 8601, such as 2026-11-11T00:00:26+08:00, got "
                            + InvalidField.quote(new String(text, start, length)));
        }
    }

    /** Seconds below 10^11, which is the year 5138, and milliseconds from there on, which is 1973. */
    public long epoch(BigDecimal number) {
        boolean seconds = number.abs().compareTo(FIRST_EPOCH_MILLIS) < 0;
        return epochMillis(seconds ? number.movePointRight(3) : number);
    }

    public long epochMillis(BigDecimal millis) {
        if (millis.abs().compareTo(LAST_EPOCH_MILLIS) >= 0) {
            throw new InvalidField(field, "is out of range; send epoch seconds or milliseconds");
        }
        return millis.setScale(0, RoundingMode.FLOOR).longValueExact();
    }

    private long anyForm(String text) {
        TemporalAccessor parsed = ISO.parse(text);
        LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        ZoneId named = Objects.requireNonNullElse(parsed.query(TemporalQueries.zoneId()), zone);
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        return millisOf(LocalDate.from(parsed).atTime(time), offset == null ? named : offset);
    }

    /** {@code 2026-11-11T00:00:26}, with or without a fraction and an offset: twenty times as fast as the formatter. */
    private long commonForm(char[] text, int at, int end) {
        if (end - at < SECONDS_END || !hasSeparators(text, at)) {
            return NOT_COMMON;
        }
        int century = twoDigits(text, at, 99);
        int year = twoDigits(text, at + 2, 99);
        int month = twoDigits(text, at + 5, 12);
        int day = twoDigits(text, at + 8, 31);
        int hour = twoDigits(text, at + 11, 23);
        int minute = twoDigits(text, at + 14, 59);
        int second = twoDigits(text, at + 17, 59);
        if ((century | year | month | day | hour | minute | second) < 0) {
            return NOT_COMMON;
        }
        long local = dateMillis(century * 100 + year, month, day) + ((hour * 60L + minute) * 60 + second) * 1000;

        int next = at + SECONDS_END;
        if (next + 1 < end && text[next] == '.' && isDigit(text[next + 1])) {
            next++;
            for (int place = 100; next < end && isDigit(text[next]); place /= 10) {
                local += (long) (text[next++] - '0') * place;
            }
        }
        return withOffset(local, text, next, end);
    }

    private long withOffset(long localMillis, char[] text, int at, int end) {
        if (at + 1 == end && text[at] == 'Z') {
            return localMillis;
        }
        if (at == end) {
            long second = Math.floorDiv(localMillis, 1000);
            LocalDateTime local = LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC);
            return millisOf(local, zone) + Math.floorMod(localMillis, 1000);
        }
        if (at + OFFSET_LENGTH != end || (text[at] != '+' && text[at] != '-') || text[at + 3] != ':') {
            return NOT_COMMON;
        }
        int hours = twoDigits(text, at + 1, 17);
        int minutes = twoDigits(text, at + 4, 59);
        if ((hours | minutes) < 0) {
            return NOT_COMMON;
        }
        long offsetMillis = (hours * 60L + minutes) * 60_000;
        return text[at] == '+' ? localMillis - offsetMillis : localMillis + offsetMillis;
    }

    private long dateMillis(int year, int month, int day) {
        int date = (year * 100 + month) * 100 + day;
        if (date != lastDate) {
            lastDateMillis = LocalDate.of(year, month, day).toEpochDay() * DAY_MILLIS;
            lastDate = date;
        }
        return lastDateMillis;
    }

    private static long millisOf(LocalDateTime local, ZoneId in) {
        return local.atZone(in).toInstant().toEpochMilli();
    }

    private static boolean hasSeparators(char[] text, int at) {
        return text[at + 4] == '-'
                && text[at + 7] == '-'
                && (text[at + 10] == 'T' || text[at + 10] == ' ')
                && text[at + 13] == ':'
                && text[at + 16] == ':';
    }

    /** The number, or -1 if it is not two digits or is over {@code max}. */
    private static int twoDigits(char[] text, int at, int max) {
        int value = (text[at] - '0') * 10 + (text[at + 1] - '0');
        return isDigit(text[at]) && isDigit(text[at + 1]) && value <= max ? value : -1;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
