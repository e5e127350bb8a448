package io.tallyboard.core.index;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.Money;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/**
 * How much money each UTC day holds. An event that would take a day past the limit is refused before it is stored, so
 * that no sum of the dashboard, which spans at most three UTC days, can overflow.
 */
final class DayVolumes {
    static final long LIMIT = 300_000_000_000_000L * Money.ONE;
    private static final long DAY_MILLIS = 86_400_000;

    private final Long2LongOpenHashMap unitsByDay = new Long2LongOpenHashMap();
    private final long limit;

    // Events come in runs of one day, so that day is counted here, and goes back into the map when it is left.
    private long dayStart;
    private long dayEnd;
    private long dayUnits;

    /** Several indexes share the limit equally. */
    DayVolumes(int indexCount) {
        limit = LIMIT / indexCount;
    }

    /** Adds the units and returns true, unless that would pass the limit. */
    boolean tryAdd(long time, long units) {
        if (add(time, units) <= limit) {
            return true;
        }
        add(time, -units);
        return false;
    }

    /** Returns the day's new volume. */
    long add(long time, long units) {
        if (time < dayStart || time >= dayEnd) {
            moveTo(time);
        }
        dayUnits += units;
        return dayUnits;
    }

    void clear() {
        leaveDay();
        unitsByDay.clear();
    }

    void writeTo(ByteWriter out) {
        leaveDay();
        out.writeVarLong(unitsByDay.size());
        for (Long2LongMap.Entry day : unitsByDay.long2LongEntrySet()) {
            out.writeLong(day.getLongKey());
            out.writeLong(day.getLongValue());
        }
    }

    void readFrom(ByteReader in) {
        clear();
        for (int days = in.readVarInt(); days > 0; days--) {
            unitsByDay.put(in.readLong(), in.readLong());
        }
    }

    private void moveTo(long time) {
        leaveDay();
        dayStart = time - Math.floorMod(time, DAY_MILLIS);
        dayEnd = dayStart + DAY_MILLIS;
        dayUnits = unitsByDay.get(dayStart);
    }

    private void leaveDay() {
        if (dayEnd > dayStart) {
            unitsByDay.put(dayStart, dayUnits);
            dayEnd = dayStart;
        }
    }
}
