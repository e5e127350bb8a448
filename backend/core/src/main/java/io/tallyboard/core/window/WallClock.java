package io.tallyboard.core.window;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import org.jspecify.annotations.Nullable;

/**
 * Spans that start when a zone's clocks show a round time. A start that the clocks jump over happens as they jump. When
 * they go back, spans no longer than the repeated stretch come twice, and a longer span takes the stretch in.
 */
public final class WallClock implements Grid {
    private static final long WEEK_MILLIS = Duration.ofDays(7).toMillis();
    private static final long FIRST_MONDAY_MILLIS = Duration.ofDays(4).toMillis();

    private final ZoneId zone;
    private final long sizeMillis;
    /** Cuts the time on the clock's face, read as if it were UTC. */
    private final Grid face;

    public WallClock(ZoneId zone, long sizeMillis, long offsetMillis) {
        this.zone = zone;
        this.sizeMillis = sizeMillis;
        long firstStart = sizeMillis % WEEK_MILLIS == 0 ? FIRST_MONDAY_MILLIS : 0;
        this.face = new Grid.Fixed(sizeMillis, firstStart + offsetMillis);
    }

    @Override
    public long startOf(long time) {
        long shift = shiftAt(time);
        long start = face.startOf(time + shift) - shift;
        ZoneOffsetTransition change = changeUpTo(time);
        if (change == null) {
            return start;
        }
        long changedAt = change.getInstant().toEpochMilli();
        long jump = change.getDuration().toMillis();
        if (start >= changedAt) {
            boolean takenIn = start < changedAt - jump && sizeMillis > -jump;
            return takenIn ? startOf(changedAt - 1) : start;
        }
        return start >= changedAt - jump ? changedAt : startOf(changedAt - 1);
    }

    @Override
    public long endOf(long time) {
        long shift = shiftAt(time);
        long end = face.endOf(time + shift) - shift;
        ZoneOffsetTransition change = zone.getRules().nextTransition(Instant.ofEpochMilli(time));
        if (change != null) {
            end = Math.min(end, change.getInstant().toEpochMilli());
        }
        return startOf(end) == end ? end : endOf(end);
    }

    /** The start that is so many spans after this one, or before it. */
    public long step(long start, long spans) {
        long even = start + spans * sizeMillis;
        ZoneOffsetTransition change = changeUpTo(Math.max(start, even));
        // A change shortly before may still have moved a start, hence the margin.
        long margin = sizeMillis + Duration.ofDays(1).toMillis();
        if (change == null || change.getInstant().toEpochMilli() < Math.min(start, even) - margin) {
            return even;
        }
        long stepped = start;
        for (long i = 0; i < Math.abs(spans); i++) {
            stepped = spans > 0 ? endOf(stepped) : startOf(stepped - 1);
        }
        return stepped;
    }

    private long shiftAt(long time) {
        return zone.getRules().getOffset(Instant.ofEpochMilli(time)).getTotalSeconds() * 1000L;
    }

    private @Nullable ZoneOffsetTransition changeUpTo(long time) {
        return zone.getRules().previousTransition(Instant.ofEpochMilli(time + 1));
    }
}
