package peers;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.zip.CRC32;

/** Collects final results, in any order, and prints one line of JSON. Times are epoch milliseconds. */
public final class Digest {
    public enum Kind {
        CATEGORY,
        PRODUCT
    }

    private record Ranked(String name, long cents) {}

    private static final Comparator<Ranked> BEST_FIRST =
            Comparator.comparingLong(Ranked::cents).reversed().thenComparing(Ranked::name);

    private final TreeMap<Long, Long> minuteCents = new TreeMap<>();
    private final TreeMap<Long, Long> minuteOrders = new TreeMap<>();
    private final TreeMap<Long, Long> windowBuyers = new TreeMap<>();
    private final TreeMap<Long, Long> dayCents = new TreeMap<>();
    private final TreeMap<Long, Long> dayOrders = new TreeMap<>();
    private final TreeMap<Long, Long> dayBuyers = new TreeMap<>();
    private final TreeMap<Long, TreeMap<String, Long>> dayCategories = new TreeMap<>();
    private final Map<Kind, TreeMap<Long, List<Ranked>>> tops =
            Map.of(Kind.CATEGORY, new TreeMap<>(), Kind.PRODUCT, new TreeMap<>());
    private long duplicates;
    private long sessions;
    private long sessionMillis;
    private long sessionOrders;

    public synchronized void minute(long start, long cents, long orders) {
        add(minuteCents, start, cents);
        add(minuteOrders, start, orders);
    }

    public synchronized void day(long start, long cents, long orders) {
        add(dayCents, start, cents);
        add(dayOrders, start, orders);
    }

    public synchronized void dayCategory(long start, String category, long cents) {
        dayCategories.computeIfAbsent(start, day -> new TreeMap<>()).merge(category, cents, Long::sum);
    }

    public synchronized void dayBuyers(long start, long buyers) {
        add(dayBuyers, start, buyers);
    }

    public synchronized void windowBuyers(long start, long buyers) {
        add(windowBuyers, start, buyers);
    }

    public synchronized void duplicates(long count) {
        duplicates += count;
    }

    public synchronized void sessions(long count, long millis, long orders) {
        sessions += count;
        sessionMillis += millis;
        sessionOrders += orders;
    }

    /** Ranks one sliding window's totals: most cents first, ties by name. */
    public synchronized <T> void top(Kind kind, long windowEnd, Map<String, T> totals, ToLongFunction<T> cents) {
        PriorityQueue<Ranked> best = new PriorityQueue<>(BEST_FIRST.reversed());
        totals.forEach((name, total) -> {
            long value = cents.applyAsLong(total);
            if (value > 0
                    && (best.size() < Rules.TOP_SIZE || value >= best.peek().cents())) {
                best.add(new Ranked(name, value));
                if (best.size() > Rules.TOP_SIZE) {
                    best.poll();
                }
            }
        });
        if (!best.isEmpty()) {
            tops.get(kind).put(windowEnd, best.stream().sorted(BEST_FIRST).toList());
        }
    }

    public synchronized long lines() {
        return sum(minuteOrders) + duplicates;
    }

    public synchronized String toJson() {
        long lastEnd = minuteOrders.lastKey() + Rules.MINUTE;
        String days = dayOrders.keySet().stream()
                .map(day -> "{\"day\":\"" + LocalDate.ofEpochDay(day / Rules.DAY)
                        + "\",\"gmv_cents\":" + dayCents.get(day) + ",\"orders\":" + dayOrders.get(day)
                        + ",\"buyers\":" + dayBuyers.get(day)
                        + ",\"category_crc\":"
                        + crc(dayCategories.get(day).entrySet().stream()
                                .map(e -> e.getKey() + " " + e.getValue())
                                .toList())
                        + "}")
                .collect(Collectors.joining(","));
        return "{\"gmv_cents\":" + sum(minuteCents) + ",\"orders\":" + sum(minuteOrders)
                + ",\"duplicates\":" + duplicates + ",\"days\":[" + days + "]"
                + ",\"sessions\":{\"count\":" + sessions + ",\"total_ms\":" + sessionMillis
                + ",\"orders\":" + sessionOrders + "}"
                + ",\"minute_crc\":"
                + crc(minuteOrders.keySet().stream()
                        .map(m -> m + " " + minuteCents.get(m) + " " + minuteOrders.get(m))
                        .toList())
                + ",\"buyers_5m_crc\":"
                + crc(windowBuyers.entrySet().stream()
                        .map(e -> e.getKey() + " " + e.getValue())
                        .toList())
                + ",\"top_categories\":" + topJson(Kind.CATEGORY, lastEnd)
                + ",\"top_products\":" + topJson(Kind.PRODUCT, lastEnd) + "}";
    }

    private String topJson(Kind kind, long lastEnd) {
        List<String> rows = tops.get(kind).headMap(lastEnd, true).entrySet().stream()
                .flatMap(e -> e.getValue().stream().map(r -> e.getKey() + " " + r.name() + " " + r.cents()))
                .toList();
        return "{\"crc\":" + crc(rows) + ",\"last\":"
                + tops.get(kind).get(lastEnd).stream()
                        .map(r -> "[\"" + r.name() + "\"," + r.cents() + "]")
                        .collect(Collectors.joining(",", "[", "]"))
                + "}";
    }

    private static long crc(List<String> rows) {
        CRC32 crc = new CRC32();
        rows.forEach(row -> crc.update((row + "\n").getBytes(StandardCharsets.UTF_8)));
        return crc.getValue();
    }

    private static void add(Map<Long, Long> map, long key, long value) {
        map.merge(key, value, Long::sum);
    }

    private static long sum(Map<Long, Long> map) {
        return map.values().stream().mapToLong(Long::longValue).sum();
    }
}
