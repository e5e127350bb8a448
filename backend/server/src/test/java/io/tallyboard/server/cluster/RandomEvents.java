package io.tallyboard.server.cluster;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded events of every kind over two hours, whose final effect does not depend on the order in which they arrive. */
final class RandomEvents {
    private static final int SPAN_MILLIS = 2 * 3_600_000;

    private final Random random;
    private final Instant start;

    private RandomEvents(long seed, Instant start) {
        this.random = new Random(seed);
        this.start = start;
    }

    static List<String> of(long seed, Instant start, int orders) {
        System.out.println("Random events from seed " + seed);
        RandomEvents source = new RandomEvents(seed, start);
        List<String> events = new ArrayList<>();
        for (int number = 0; number < orders; number++) {
            source.addAbout("r" + number, events);
        }
        return events;
    }

    private void addAbout(String id, List<String> events) {
        String order = order(id, 1);
        events.add(order);
        switch (random.nextInt(10)) {
            case 0 -> events.add(random.nextInt(events.size()), order);
            // Another time, and most likely another buyer on another shard.
            case 1 -> events.add(random.nextInt(events.size()), order(id, 2));
            case 2 -> events.addAll(List.of(order(id, 2), order(id, 3)));
            case 3 -> events.add("""
                    {"type":"refund","order_id":"%s","event_id":"1","timestamp":"%s","amount":1.25}""".formatted(id, time()));
            case 4, 5 -> events.add("""
                    {"type":"activity","timestamp":"%s","user_id":"u%d","action":"view"}""".formatted(time(), random.nextInt(600)));
            default -> {}
        }
    }

    private String order(String id, int version) {
        String user = random.nextInt(8) == 0 ? "null" : "\"u" + random.nextInt(400) + "\"";
        return """
                {"order_id":"%s","version":%d,"timestamp":"%s","user_id":%s,"items":[%s,%s]}""".formatted(id, version, time(), user, line(), line());
    }

    private String line() {
        int product = random.nextInt(300);
        return """
                {"category":"类别 %d","product":"Product %d","amount":"%d.%02d"}""".formatted(product % 15, product, random.nextInt(200), random.nextInt(100));
    }

    private Instant time() {
        return start.plusMillis(random.nextInt(SPAN_MILLIS));
    }
}
