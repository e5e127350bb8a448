package io.tallyboard.bench.windows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** Random windows over random streams, on so coarse a scale that boundaries and touching sessions are common. */
public final class FlinkAgreement implements Benchmark {
    private static final int STREAMS = 100;
    private static final int ORDERS = 400;

    @Override
    public String name() {
        return "firings";
    }

    @Override
    public String about() {
        return "fresh random streams through Flink and through evaluate, compared firing for firing";
    }

    @Override
    public void run(Bench bench) throws Exception {
        try (Product product = new Product(bench, bench.scratch("data"))) {
            for (int round = 0; round < bench.rounds(); round++) {
                SplittableRandom random = new SplittableRandom(bench.freshSeed());
                ArrayNode bodies = Bench.JSON.createArrayNode();
                for (int i = 0; i < STREAMS; i++) {
                    bodies.addObject().<ObjectNode>set("window", window(random)).set("orders", orders(random));
                }
                Path file = Files.writeString(bench.scratch("streams.json"), bodies.toString());
                JsonNode flink = Bench.JSON.readTree(bench.launch("flink", "peers.flink.FiringsJob", file.toString())
                        .out());
                compare(product, bodies, flink);
            }
        }
    }

    private static void compare(Product product, ArrayNode bodies, JsonNode flink) throws Exception {
        long compared = 0;
        long late = 0;
        for (int i = 0; i < bodies.size(); i++) {
            JsonNode answer =
                    product.send("POST", "/api/windows/evaluate", bodies.get(i).toString());
            List<String> theirs = new ArrayList<>();
            flink.get(i).forEach(line -> theirs.add(line.asText()));
            Bench.check(
                    linesOf(answer).equals(theirs.stream().sorted().toList()),
                    "stream " + i + " differs: " + bodies.get(i).get("window"));
            compared += answer.get("firings").size();
            late += answer.get("late").size();
        }
        System.out.printf("%d streams, %,d firings, %,d late orders: all equal%n", bodies.size(), compared, late);
    }

    /** Sorted: each names the order that caused it, and among those of one order Flink has no set sequence. */
    private static List<String> linesOf(JsonNode answer) {
        List<String> lines = new ArrayList<>();
        answer.get("late").forEach(id -> lines.add("late " + id.asText()));
        for (JsonNode firing : answer.get("firings")) {
            String window = firing.has("index")
                    ? "#" + firing.get("index")
                    : millis(firing.get("start")) + ".." + millis(firing.get("end"));
            StringBuilder line = new StringBuilder("after " + firing.get("after") + ": ");
            line.append(firing.get("key").asText()).append(' ').append(window);
            for (String figure : List.of("orders", "sales", "min", "max", "buyers")) {
                line.append(' ')
                        .append(figure)
                        .append('=')
                        .append(firing.get(figure).asText());
            }
            lines.add(line.toString());
        }
        return lines.stream().sorted().toList();
    }

    private static ObjectNode window(SplittableRandom random) {
        ObjectNode window = Bench.JSON.createObjectNode();
        int size = random.nextInt(1, 60);
        int slide = random.nextInt(1, 30);
        switch (random.nextInt(8)) {
            case 0 ->
                window.put("type", "tumbling")
                        .put("size", iso(size))
                        .put("offset", iso(random.nextInt(1 - size, size)));
            case 1, 2 ->
                window.put("type", "sliding")
                        .put("size", iso(size))
                        .put("slide", iso(slide))
                        .put("offset", iso(random.nextInt(1 - slide, slide)));
            case 3, 4 -> window.put("type", "session").put("gap", iso(slide));
            case 5 -> window.put("type", "session").put("gap_field", "gap_ms");
            case 6 -> window.put("type", "count").put("count", slide);
            default ->
                window.put("type", "count")
                        .put("count", random.nextInt(1, 12))
                        .put("count_slide", random.nextInt(1, 8));
        }
        if (random.nextInt(3) > 0) {
            window.put("group_by", random.nextBoolean() ? "user_id" : "category");
        }
        return window.put("out_of_orderness", iso((long) random.nextInt(3) * random.nextInt(10)))
                .put("allowed_lateness", iso((long) random.nextInt(3) * random.nextInt(20)));
    }

    private static ArrayNode orders(SplittableRandom random) {
        ArrayNode orders = Bench.JSON.createArrayNode();
        int pace = random.nextInt(2, 16);
        long clock = random.nextBoolean() ? -500 : 1_800_000_000_000L;
        for (int i = 0; i < ORDERS; i++) {
            clock += random.nextInt(50) == 0 ? random.nextInt(200) : random.nextInt(pace);
            orders.addObject()
                    .put("order_id", i)
                    .put("timestamp", clock - (random.nextInt(3) == 0 ? random.nextInt(90) : 0))
                    .put("user_id", "u" + random.nextInt(6))
                    .put("category", "c" + random.nextInt(3))
                    .put("amount", random.nextInt(50))
                    .put("gap_ms", random.nextInt(1, 30));
        }
        return orders;
    }

    private static String iso(long millis) {
        return Duration.ofMillis(millis).toString();
    }

    private static long millis(JsonNode instant) {
        return Instant.parse(instant.asText()).toEpochMilli();
    }
}
