package io.tallyboard.load.driver;

import io.tallyboard.load.shop.Event;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Event.Refund;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The driver's own books. They share no code with the server's, or the verdict would prove nothing. */
final class Recount {
    private final ZoneId zone;
    private final List<Day> days = new ArrayList<>();
    private final Map<String, Sum> categories = new HashMap<>();

    Recount(ZoneId zone) {
        this.zone = zone;
    }

    void add(Order order) {
        Day day = dayOf(order.timeMillis());
        day.orders++;
        if (order.user() != Event.GUEST) {
            day.buyers.set(order.user());
        }
        for (Line line : order.lines()) {
            day.gmv.cents += line.cents();
            categories.computeIfAbsent(line.product().category(), name -> new Sum()).cents += line.cents();
        }
    }

    void add(Refund refund) {
        dayOf(refund.timeMillis()).refunds.cents += refund.cents();
    }

    Figures figures() {
        Figures figures = new Figures();
        for (Day day : days) {
            figures.putDay(
                    day.date.toString(), day.orders, day.buyers.cardinality(), day.gmv.money(), day.refunds.money());
        }
        categories.forEach((name, sales) -> figures.putCategory(name, sales.money()));
        return figures;
    }

    private Day dayOf(long millis) {
        for (Day day : days) {
            if (millis >= day.startMillis && millis < day.endMillis) {
                return day;
            }
        }
        Day day = new Day(Instant.ofEpochMilli(millis).atZone(zone).toLocalDate(), zone);
        days.add(day);
        return day;
    }

    private static final class Day {
        final LocalDate date;
        final long startMillis;
        final long endMillis;
        final BitSet buyers = new BitSet();
        final Sum gmv = new Sum();
        final Sum refunds = new Sum();
        long orders;

        Day(LocalDate date, ZoneId zone) {
            this.date = date;
            this.startMillis = date.atStartOfDay(zone).toInstant().toEpochMilli();
            this.endMillis = date.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
        }
    }

    private static final class Sum {
        long cents;

        BigDecimal money() {
            return BigDecimal.valueOf(cents, 2);
        }
    }
}
