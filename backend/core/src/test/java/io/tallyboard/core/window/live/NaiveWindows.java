package io.tallyboard.core.window.live;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.definition.Timing;
import io.tallyboard.core.window.result.Figures;
import io.tallyboard.core.window.result.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Windows counted the slow and obvious way: every window keeps a list of its events. */
final class NaiveWindows {
    /** A {@code correction} was imported, or replaced an earlier version. */
    record Stored(Event event, long receivedAt, boolean correction) {}

    private record Part(Stored stored, long time, long amount) {}

    private final Definition definition;
    private final List<String> results = new ArrayList<>();

    private NaiveWindows(Definition definition) {
        this.definition = definition;
    }

    /** The events come in the order they were stored. */
    static List<String> count(Definition definition, Collection<Stored> events) {
        NaiveWindows naive = new NaiveWindows(definition);
        Map<String, List<Part>> byKey = new TreeMap<>();
        for (Stored stored : events) {
            long time = definition.timing().byReceipt()
                    ? stored.receivedAt()
                    : stored.event().time();
            naive.amountsByKey(stored.event()).forEach((key, amount) -> {
                byKey.computeIfAbsent(key, unused -> new ArrayList<>()).add(new Part(stored, time, amount));
            });
        }
        byKey.forEach(naive::countKey);
        return naive.results.stream().sorted().toList();
    }

    static List<String> describe(List<Row> rows) {
        return rows.stream()
                .map(row -> describe(row.start(), row.end(), row.key(), row.figures()))
                .sorted()
                .toList();
    }

    private Map<String, Long> amountsByKey(Event event) {
        Map<String, Long> amounts = new LinkedHashMap<>();
        for (Event.Line line : event.lines()) {
            String key = definition.isByUser() ? event.userId() : null;
            if ("category".equals(definition.groupBy())) {
                key = Objects.requireNonNullElse(line.category(), Event.UNCATEGORISED);
            }
            amounts.merge(Objects.requireNonNullElse(key, ""), line.amount(), Long::sum);
        }
        return amounts;
    }

    private void countKey(String key, List<Part> parts) {
        if (definition.shape() instanceof Shape.Timed timed) {
            countTimed(key, parts, timed);
        } else if (definition.shape() instanceof Shape.Counted counted) {
            countCounted(key, parts, counted);
        } else if (definition.shape() instanceof Shape.Session session && !(definition.isByUser() && key.isEmpty())) {
            countSessions(key, parts, session);
        }
    }

    private void countTimed(String key, List<Part> parts, Shape.Timed shape) {
        Map<Long, List<Part>> byStart = new TreeMap<>();
        for (Part part : parts) {
            long start = part.time() - Math.floorMod(part.time() - shape.offsetMillis(), shape.slideMillis());
            for (; start + shape.sizeMillis() > part.time(); start -= shape.slideMillis()) {
                if (!isPastFor(part, start + shape.sizeMillis())) {
                    byStart.computeIfAbsent(start, unused -> new ArrayList<>()).add(part);
                }
            }
        }
        byStart.forEach((start, held) -> add(start, start + shape.sizeMillis(), key, held));
    }

    private boolean isPastFor(Part part, long end) {
        Timing timing = definition.timing();
        return timing.late() != Timing.LatePolicy.RECOMPUTE
                && !part.stored().correction()
                && end + timing.latenessMillis() + timing.outOfOrdernessMillis()
                        <= part.stored().receivedAt();
    }

    private void countSessions(String key, List<Part> parts, Shape.Session shape) {
        List<Part> session = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Part part :
                parts.stream().sorted(Comparator.comparingLong(Part::time)).toList()) {
            if (!session.isEmpty() && part.time() > end) {
                add(session.get(0).time(), end, key, session);
                session = new ArrayList<>();
            }
            session.add(part);
            Object ownGap = part.stored().event().attributes().get("gap_ms");
            end = Math.max(
                    end,
                    part.time() + (shape.gapField() == null ? shape.gapMillis() : ((BigDecimal) ownGap).longValue()));
        }
        add(session.get(0).time(), end, key, session);
    }

    private void countCounted(String key, List<Part> parts, Shape.Counted shape) {
        for (long index = 0; index * shape.slide() < parts.size(); index++) {
            long end = (index + 1) * shape.slide();
            int first = (int) Math.max(0, end - shape.count());
            if (first < parts.size()) {
                add(index, index + 1, key, parts.subList(first, (int) Math.min(end, parts.size())));
            }
        }
    }

    private void add(long start, long end, String key, List<Part> parts) {
        LongSummaryStatistics amounts = parts.stream().mapToLong(Part::amount).summaryStatistics();
        long users = parts.stream()
                .map(part -> part.stored().event().userId())
                .filter(Objects::nonNull)
                .distinct()
                .count();
        Figures figures =
                new Figures(parts.size(), amounts.getSum(), amounts.getMin(), amounts.getMax(), users, null, null);
        results.add(describe(start, end, key, figures));
    }

    private static String describe(long start, long end, String key, Figures figures) {
        return start + ".." + end + " " + key + ": " + figures.events() + " events, " + figures.users() + " users, "
                + Money.decimal(figures.sum()) + " in " + figures.min() + ".." + figures.max();
    }
}
