package io.tallyboard.core.json;

import java.time.Instant;
import java.time.LocalDate;

/** Writes times as {@link Instant#toString} does, but faster when many fall on one day. Not thread-safe. */
public final class InstantText {
    private static final long DAY_MILLIS = 86_400_000;

    private final StringBuilder text = new StringBuilder();
    private long day = Long.MIN_VALUE;
    private int dateLength;

    public String of(long epochMillis) {
        if (Math.floorDiv(epochMillis, DAY_MILLIS) != day) {
            day = Math.floorDiv(epochMillis, DAY_MILLIS);
            text.setLength(0);
            dateLength = text.append(LocalDate.ofEpochDay(day)).length();
        }
        text.setLength(dateLength);
        int millis = (int) Math.floorMod(epochMillis, DAY_MILLIS);
        appendPair('T', millis / 3_600_000);
        appendPair(':', millis / 60_000 % 60);
        appendPair(':', millis / 1000 % 60);
        if (millis % 1000 != 0) {
            appendPair('.', millis % 1000 / 10);
            text.append(millis % 10);
        }
        return text.append('Z').toString();
    }

    private void appendPair(char before, int number) {
        text.append(before).append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
    }
}
