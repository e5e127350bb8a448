package io.tallyboard.core.shop;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.index.Claim;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one delivery says about one order, on its way to being events in the shop's own currency. */
final class Statement {
    private static final int PROGRESS_STEPS = 1_000;
    private static final int CONTENT_STEPS = 1_000;

    private record Sale(long time, @Nullable String buyer, List<Event.Line> lines) {}

    private record Refund(String id, long time, Claim.Kind kind, List<Event.Line> lines) {}

    private final String orderId;
    private final @Nullable BigDecimal rate;
    private final List<Refund> refunds = new ArrayList<>();
    private @Nullable Sale sale;

    Statement(String orderId, @Nullable String currency, EventRules rules) {
        this.orderId = orderId;
        this.rate = currency == null ? null : rules.rateOf(currency);
    }

    /** A line that discounts or a plug-in took below zero is zero. */
    static Event.Line line(Payload name, long quantity, long amount) {
        String html = name.text();
        return new Event.Line(null, html == null ? null : ProductNames.decode(html), quantity, Math.max(0, amount));
    }

    /** The lines, less a discount on them all, which each bears in proportion to its amount. */
    static List<Event.Line> less(long discount, List<Event.Line> lines) {
        long taken = Math.min(discount, sum(lines));
        if (taken <= 0) {
            return lines;
        }
        long[] shares =
                Money.spread(taken, lines.stream().mapToLong(Event.Line::amount).toArray());
        List<Event.Line> lowered = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            lowered.add(withAmount(lines.get(i), lines.get(i).amount() - shares[i]));
        }
        return lowered;
    }

    static long sum(List<Event.Line> lines) {
        return lines.stream().mapToLong(Event.Line::amount).reduce(0, Math::addExact);
    }

    void sells(long time, @Nullable String buyer, List<Event.Line> lines) {
        sale = new Sale(time, buyer, lines.isEmpty() ? unnamed(0) : lines);
    }

    void returnsGoods(String refundId, long time, List<Event.Line> lines) {
        refunds.add(new Refund(refundId, time, Claim.Kind.GOODS, lines));
    }

    void returnsMoney(String refundId, long time, long amount) {
        refunds.add(new Refund(refundId, time, Claim.Kind.MONEY, unnamed(Math.max(0, amount))));
    }

    void returnsTheRest(String refundId, long time) {
        refunds.add(new Refund(refundId, time, Claim.Kind.REST, unnamed(0)));
    }

    /** The events of a refund that came without its order. */
    List<Event> events() {
        return events(EventView.NO_VERSION);
    }

    /**
     * The events of the whole order as it stood at a time. Shops give that time in seconds, and an order often changes
     * twice in one. So the version goes next by how far the order has got, and last by its content, which at least
     * makes the same one win in whatever order they arrive.
     */
    List<Event> eventsAsOf(long time, int progress) {
        long step = Math.floorDiv(time, 1000) * PROGRESS_STEPS + Math.min(progress, PROGRESS_STEPS - 1);
        int content = (sale + " " + refunds).hashCode();
        return events(step * CONTENT_STEPS + Math.floorMod(content, CONTENT_STEPS));
    }

    /** Refunds go first, or the new version of the order would for a moment leave them unlisted. */
    private List<Event> events(long version) {
        List<Event> events = new ArrayList<>();
        for (Refund refund : refunds) {
            List<Event.Line> lines = converted(refund.lines());
            Map<String, Object> claim = new Claim(refund.kind(), sum(lines), version).toAttributes();
            events.add(new Event(EventType.REFUND, orderId, refund.id(), refund.time(), null, null, lines, claim));
        }
        if (sale != null) {
            List<Event.Line> lines = converted(sale.lines());
            events.add(new Event(EventType.ORDER, orderId, null, sale.time(), sale.buyer(), version, lines, Map.of()));
        }
        return events;
    }

    private List<Event.Line> converted(List<Event.Line> lines) {
        if (rate == null) {
            return lines;
        }
        List<Event.Line> converted = new ArrayList<>();
        for (Event.Line line : lines) {
            converted.add(
                    withAmount(line, Money.units(Money.decimal(line.amount()).multiply(rate))));
        }
        return converted;
    }

    private static Event.Line withAmount(Event.Line line, long amount) {
        return new Event.Line(line.category(), line.product(), line.quantity(), amount);
    }

    private static List<Event.Line> unnamed(long amount) {
        return List.of(new Event.Line(null, null, 0, amount));
    }
}
