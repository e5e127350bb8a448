package io.tallyboard.core.index;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out what each refund of a shop's order takes back: in order of time, each its claim, while goods remain.
 *
 * <p>Of each refund it keeps the newest claim and the earliest time, and of the order the newest version. None of these
 * depends on the order in which deliveries arrive or on their repeats, and so the amounts do not either.
 */
final class Settlement {
    private static final List<Event.Line> NOTHING = List.of(new Event.Line(null, null, 0, 0));

    /** A stored refund needs no revision while it is equal to the settled one. */
    private record Refund(String id, long time, Claim claim, List<Event.Line> lines) {
        static Refund of(Event event, Claim claim) {
            return new Refund(Objects.requireNonNull(event.eventId()), event.time(), claim, event.lines());
        }

        Refund joinedWith(Refund other) {
            Refund newer = other.claim.orderVersion() > claim.orderVersion() ? other : this;
            return new Refund(id, Math.min(time, other.time), newer.claim, newer.lines);
        }
    }

    /** Within one second, a refund comes before the change of status that it caused. */
    private static final Comparator<Refund> IN_TURN = Comparator.comparingLong(Refund::time)
            .thenComparing(refund -> refund.claim().kind())
            .thenComparing(Refund::id);

    private final long receivedAt;
    private final Map<String, Event> storedRefunds = new HashMap<>();
    private final List<Event> imported = new ArrayList<>();
    private final Map<String, Refund> refunds = new HashMap<>();
    private @Nullable Event order;
    private @Nullable Refund sent;
    private @Nullable String orderId;

    Settlement(long receivedAt) {
        this.receivedAt = receivedAt;
    }

    /** A refund that has just arrived. */
    void claim(Event refund) {
        orderId = refund.orderId();
        Claim plain = new Claim(Claim.Kind.GOODS, refund.amount(), EventView.NO_VERSION);
        sent = Refund.of(refund, Objects.requireNonNullElse(Claim.of(refund), plain));
    }

    /** The order or one of its refunds, each in its newest version first. */
    void stored(Event event, Source source) {
        orderId = event.orderId();
        if (event.type() == EventType.ORDER && order == null) {
            order = event;
        } else if (event.type() == EventType.REFUND && storedRefunds.putIfAbsent(event.eventId(), event) == null) {
            Claim claim = Claim.of(event);
            if (claim != null) {
                refunds.put(event.eventId(), Refund.of(event, claim));
            } else if (source == Source.IMPORT && event.amount() > 0) {
                imported.add(event);
            }
        }
    }

    /** The refunds that are new or must change, each with a version above the stored one's. */
    Batch revisions() {
        if (sent != null) {
            refunds.merge(sent.id(), sent, Refund::joinedWith);
        }
        Batch revisions = new Batch();
        if (refunds.isEmpty()) {
            return revisions;
        }
        // An export gives an order's refunds as one sum, and the shop is now giving them one by one.
        for (Event sum : imported) {
            if (!refunds.containsKey(sum.eventId())) {
                revise(sum.eventId(), sum.time(), NOTHING, sum.attributes(), revisions);
            }
        }
        long goodsLeft = order == null ? 0 : order.amount();
        for (Refund refund : refunds.values().stream().sorted(IN_TURN).toList()) {
            long taken = refund.claim().takesFrom(order, goodsLeft);
            goodsLeft -= taken;
            Refund settled = new Refund(refund.id(), refund.time(), refund.claim(), linesOf(refund, taken));
            if (!isStored(settled)) {
                revise(
                        settled.id(),
                        settled.time(),
                        settled.lines(),
                        settled.claim().toAttributes(),
                        revisions);
            }
        }
        return revisions;
    }

    /** The lines that the shop named, if they are taken in full. Otherwise a share of every line of the order. */
    private List<Event.Line> linesOf(Refund refund, long taken) {
        if (taken == 0) {
            return NOTHING;
        }
        long named = refund.lines().stream().mapToLong(Event.Line::amount).sum();
        if (order == null || (refund.claim().kind() == Claim.Kind.GOODS && named == taken)) {
            return refund.lines();
        }
        List<Event.Line> sold = order.lines();
        long[] shares =
                Money.spread(taken, sold.stream().mapToLong(Event.Line::amount).toArray());
        List<Event.Line> lines = new ArrayList<>();
        for (int i = 0; i < shares.length; i++) {
            Event.Line line = sold.get(i);
            long quantity = shares[i] == line.amount() ? line.quantity() : 0;
            lines.add(new Event.Line(line.category(), line.product(), quantity, shares[i]));
        }
        return lines;
    }

    private boolean isStored(Refund refund) {
        Event stored = storedRefunds.get(refund.id());
        Claim claim = stored == null ? null : Claim.of(stored);
        return stored != null
                && claim != null
                && refund.equals(Refund.of(stored, claim))
                && Objects.equals(stored.userId(), buyer());
    }

    private void revise(
            @Nullable String id, long time, List<Event.Line> lines, Map<String, Object> attributes, Batch into) {
        Event stored = storedRefunds.get(id);
        long version = 1 + (stored == null ? 0 : Objects.requireNonNullElse(stored.version(), 0L));
        EventDraft draft = new EventDraft(EventRules.CHECKED_BEFORE, Source.SHOP, receivedAt);
        draft.set(new Event(EventType.REFUND, orderId, id, time, buyer(), version, lines, attributes));
        draft.packInto(into);
    }

    private @Nullable String buyer() {
        return order == null ? null : order.userId();
    }
}
