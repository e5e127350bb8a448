package io.tallyboard.core.alert;

import java.time.ZoneId;
import java.util.List;

/** An {@link OrderHistory} made of consecutive days' per-minute curves. */
public final class OrderCurve implements OrderHistory {
    private final ZoneId zone;
    private final long startMinute;
    private final long firstMinute;

    /** At {@code i}, the orders before minute {@code startMinute + i}. */
    private final long[] ordersBefore;

    /** The first day begins at {@code startMinute}. Days may differ in length. */
    public OrderCurve(ZoneId zone, long startMinute, List<long[]> days) {
        this.zone = zone;
        this.startMinute = startMinute;
        this.ordersBefore = new long[days.stream().mapToInt(day -> day.length).sum() + 1];
        long first = Long.MAX_VALUE;
        int minute = 0;
        for (long[] day : days) {
            for (long orders : day) {
                if (orders > 0) {
                    first = Math.min(first, startMinute + minute);
                }
                ordersBefore[minute + 1] = ordersBefore[minute] + orders;
                minute++;
            }
        }
        this.firstMinute = first;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    @Override
    public long firstMinute() {
        return firstMinute;
    }

    @Override
    public long orders(long fromMinute, long toMinute) {
        return before(toMinute) - before(fromMinute);
    }

    private long before(long minute) {
        return ordersBefore[(int) Math.max(0, Math.min(minute - startMinute, ordersBefore.length - 1))];
    }
}
