package peers;

import static peers.Rules.BUYER_WINDOW;
import static peers.Rules.DAY;
import static peers.Rules.MINUTE;
import static peers.Rules.floor;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** The results by definition: keep everything, sort, count. Written to be obvious, not fast. */
public final class Reference {
    public static void main(String[] args) throws IOException {
        Options options = new Options(args);
        Stopwatch watch = new Stopwatch();
        watch.start();
        Digest digest = new Digest();
        Set<String> seen = new HashSet<>();
        Map<String, List<Long>> timesByUser = new HashMap<>();
        TreeMap<Long, Map<String, Long>> categories = new TreeMap<>();
        TreeMap<Long, Map<String, Long>> products = new TreeMap<>();
        try (BufferedReader in = Files.newBufferedReader(options.file)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                Order order = Order.parsePlain(line);
                if (!seen.add(order.id)) {
                    digest.duplicates(1);
                    continue;
                }
                long minute = floor(order.time, MINUTE);
                digest.minute(minute, order.cents, 1);
                digest.day(floor(order.time, DAY), order.cents, 1);
                digest.dayCategory(floor(order.time, DAY), order.category, order.cents);
                categories.computeIfAbsent(minute, m -> new HashMap<>()).merge(order.category, order.cents, Long::sum);
                products.computeIfAbsent(minute, m -> new HashMap<>()).merge(order.product, order.cents, Long::sum);
                timesByUser.computeIfAbsent(order.user, u -> new ArrayList<>()).add(order.time);
            }
        }
        rank(Digest.Kind.CATEGORY, categories, digest);
        rank(Digest.Kind.PRODUCT, products, digest);
        timesByUser.values().forEach(times -> countUser(times, digest));
        watch.stop();
        System.out.println(digest.toJson());
        System.err.println(watch.report(digest.lines()));
    }

    private static void rank(Digest.Kind kind, SortedMap<Long, Map<String, Long>> minutes, Digest digest) {
        for (long end = minutes.firstKey() + MINUTE; end <= minutes.lastKey() + MINUTE; end += MINUTE) {
            Map<String, Long> totals = new HashMap<>();
            for (Map<String, Long> minute :
                    minutes.subMap(end - Rules.TOP_MINUTES * MINUTE, end).values()) {
                minute.forEach((name, cents) -> totals.merge(name, cents, Long::sum));
            }
            digest.top(kind, end, totals, Long::longValue);
        }
    }

    private static void countUser(List<Long> times, Digest digest) {
        Collections.sort(times);
        times.stream().map(t -> floor(t, BUYER_WINDOW)).distinct().forEach(start -> digest.windowBuyers(start, 1));
        times.stream().map(t -> floor(t, DAY)).distinct().forEach(start -> digest.dayBuyers(start, 1));
        int first = 0;
        for (int i = 1; i <= times.size(); i++) {
            if (i == times.size() || times.get(i) - times.get(i - 1) > Rules.SESSION_GAP) {
                digest.sessions(1, times.get(i - 1) - times.get(first), i - first);
                first = i;
            }
        }
    }
}
