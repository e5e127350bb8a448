package io.tallyboard.core.ledger;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Events with few users and names, and coarse times, so that ties, shared sessions and edges are common. */
final class RandomEvents {
    private static final long MINUTE = 60_000;

    private final Random random;
    private final List<Event> made = new ArrayList<>();
    private long nextNumber;

    RandomEvents(Random random) {
        this.random = random;
    }

    /** A new event, a new version of an earlier one, or an earlier one again. */
    Event next(long now) {
        int kind = made.isEmpty() ? 0 : random.nextInt(10);
        if (kind >= 8) {
            return made.get(random.nextInt(made.size()));
        }
        Event event = kind >= 6 ? edit(made.get(random.nextInt(made.size())), now) : fresh(now);
        made.add(event);
        return event;
    }

    private Event fresh(long now) {
        String number = Long.toString(nextNumber++);
        return switch (random.nextInt(6)) {
            case 0 -> content(EventType.REFUND, Integer.toString(random.nextInt(50)), number, null, now);
            case 1, 2 -> content(EventType.ACTIVITY, null, number, null, now);
            default -> content(EventType.ORDER, number, null, null, now);
        };
    }

    /** Versions are unique but not rising, so some edits are overtaken before they arrive. */
    private Event edit(Event old, long now) {
        long version = random.nextInt(5) * 1_000_000L + nextNumber++;
        return content(old.type(), old.orderId(), old.eventId(), version, now);
    }

    private Event content(EventType type, String orderId, String eventId, Long version, long now) {
        boolean guest = type != EventType.ACTIVITY && random.nextInt(6) == 0;
        int lineCount = type == EventType.ACTIVITY ? 0 : 1 + random.nextInt(3);
        List<Event.Line> lines = Stream.generate(this::line).limit(lineCount).toList();
        String user = guest ? null : "用户" + random.nextInt(12);
        return new Event(type, orderId, eventId, time(now), user, version, lines, Map.of());
    }

    private Event.Line line() {
        String category = random.nextInt(5) == 0 ? null : "category " + random.nextInt(14);
        String product = random.nextInt(5) == 0 ? null : "product " + random.nextInt(25);
        long amount = random.nextBoolean() ? random.nextInt(4) * Money.ONE : random.nextInt(1_000_000);
        return new Event.Line(category, product, Money.ONE, amount);
    }

    private long time(long now) {
        long age = random.nextInt(8) == 0 ? random.nextLong(8 * 1440 * MINUTE) : random.nextLong(40 * MINUTE);
        long time = now - age;
        return random.nextBoolean() ? time : time - time % MINUTE - random.nextInt(2);
    }
}
