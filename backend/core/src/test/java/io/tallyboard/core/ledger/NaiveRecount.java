package io.tallyboard.core.ledger;

import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The dashboard's figures worked out the slow and obvious way, from a plain list of events. */
final class NaiveRecount {
    private static final long MINUTE = 60_000;

    private final Collection<Event> events;
    private final ZoneId zone;
    private final long dayStart;
    private final long end;

    NaiveRecount(Collection<Event> events, ZoneId zone, long at) {
        this.events = events;
        this.zone = zone;
        this.dayStart = dayStartOf(at);
        this.end = Math.floorDiv(at, MINUTE) * MINUTE + MINUTE;
    }

    Dashboard.Today today() {
        long gmv = sum(EventType.ORDER, dayStart, end);
        long refunds = sum(EventType.REFUND, dayStart, end);
        long orders = of(EventType.ORDER, dayStart, end).count();
        return new Dashboard.Today(
                Money.format(gmv),
                orders,
                users(of(EventType.ORDER, dayStart, end)),
                users(visits(dayStart, end)),
                Money.format(Money.mean(gmv, orders)),
                Money.format(refunds),
                Money.format(gmv - refunds));
    }

    /** Sales, orders, the two sliding sums and the visitors of each of the last 60 minutes. */
    List<List<Object>> minutes() {
        List<List<Object>> minutes = new ArrayList<>();
        for (long to = end - 59 * MINUTE; to <= end; to += MINUTE) {
            minutes.add(List.of(
                    Money.format(sum(EventType.ORDER, to - MINUTE, to)),
                    of(EventType.ORDER, to - MINUTE, to).count(),
                    Money.format(sum(EventType.ORDER, to - 5 * MINUTE, to)),
                    Money.format(sum(EventType.ORDER, to - 60 * MINUTE, to)),
                    present(to)));
        }
        return minutes;
    }

    List<Dashboard.Sales> topCategories() {
        return ranked(end - 30 * MINUTE, NaiveRecount::categoryOf, 10);
    }

    List<Dashboard.Sales> topProducts() {
        return ranked(end - 30 * MINUTE, Event.Line::product, 10);
    }

    List<Dashboard.Sales> shares() {
        return ranked(dayStart, NaiveRecount::categoryOf, 100);
    }

    Dashboard.Sessions sessions() {
        Map<String, List<Long>> timesByUser = visits(dayStart, end)
                .filter(event -> event.userId() != null)
                .sorted(Comparator.comparingLong(Event::time))
                .collect(Collectors.groupingBy(Event::userId, Collectors.mapping(Event::time, Collectors.toList())));
        long count = 0;
        long millis = 0;
        long total = 0;
        for (List<Long> times : timesByUser.values()) {
            for (int i = 0; i < times.size(); i++) {
                boolean continues = i > 0 && times.get(i) - times.get(i - 1) <= 5 * MINUTE;
                count += continues ? 0 : 1;
                millis += continues ? times.get(i) - times.get(i - 1) : 0;
                total++;
            }
        }
        double divisor = (double) Math.max(1, count);
        return new Dashboard.Sessions(count, present(end), millis / 1000.0 / divisor, total / divisor);
    }

    private long present(long to) {
        return users(visits(Math.max(dayStartOf(to - 1), to - 5 * MINUTE), to));
    }

    private List<Dashboard.Sales> ranked(long from, Function<Event.Line, String> nameOf, int count) {
        Map<String, Long> sales = new HashMap<>();
        of(EventType.ORDER, from, end)
                .flatMap(order -> order.lines().stream())
                .filter(line -> nameOf.apply(line) != null && line.amount() > 0)
                .forEach(line -> sales.merge(nameOf.apply(line), line.amount(), Long::sum));
        return sales.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(count)
                .map(entry -> new Dashboard.Sales(entry.getKey(), Money.format(entry.getValue())))
                .toList();
    }

    private long sum(EventType type, long from, long to) {
        return of(type, from, to).mapToLong(Event::amount).sum();
    }

    private Stream<Event> visits(long from, long to) {
        return Stream.concat(of(EventType.ORDER, from, to), of(EventType.ACTIVITY, from, to));
    }

    private Stream<Event> of(EventType type, long from, long to) {
        return events.stream().filter(event -> event.type() == type && event.time() >= from && event.time() < to);
    }

    private long dayStartOf(long time) {
        return Instant.ofEpochMilli(time)
                        .atZone(zone)
                        .toLocalDate()
                        .atStartOfDay(zone)
                        .toEpochSecond()
                * 1000;
    }

    private static long users(Stream<Event> some) {
        return some.map(Event::userId).filter(Objects::nonNull).distinct().count();
    }

    private static String categoryOf(Event.Line line) {
        return line.category() == null ? "Uncategorised" : line.category();
    }
}
