package io.tallyboard.bench.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;

/** Both sides send on a fixed schedule and time each order from when it was due. */
public final class OrderToViewer implements Benchmark {
    private static final String RATE = "100000";
    private static final String WARM_UP_SECONDS = "10";
    private static final String SECONDS = "20";

    @Override
    public String name() {
        return "latency";
    }

    @Override
    public String about() {
        return "order sent to viewer updated at 100,000 orders/s, against one exactly-once hop through Kafka Streams";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Comparison p50 = new Comparison("p50 ms", "Tallyboard", "Kafka Streams");
        Comparison p99 = new Comparison("p99 ms", "Tallyboard", "Kafka Streams");
        for (int round = 0; round < bench.rounds(); round++) {
            Bench.Output hop = bench.launch("kafka", "peers.kafka.OneHop", RATE, WARM_UP_SECONDS, SECONDS);
            try (Product product = new Product(bench, bench.scratch("data"))) {
                // The command fails unless its own recount equals the server's figures.
                Bench.Output load = bench.run(bench.tallyboard(
                        "load",
                        "--url=" + product.url(),
                        "--token=" + Product.TOKEN,
                        "--rate=" + RATE,
                        "--warm-up=" + WARM_UP_SECONDS + "s",
                        "--duration=" + SECONDS + "s",
                        "--viewers=1",
                        "--seed=" + bench.freshSeed(),
                        "--json"));
                JsonNode ours = Bench.JSON.readTree(load.out()).get("order_to_viewer");
                p50.add(ours.get("p50_ms").asDouble(), hop.figure("p50_ms"));
                p99.add(ours.get("p99_ms").asDouble(), hop.figure("p99_ms"));
            }
        }
        p50.print();
        p99.print();
    }
}
