package io.tallyboard.bench.cluster;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.ingest.ProductDigest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Both sides start cold on a broker of their own, with one partition that holds one order a record. */
public final class FromTopic implements Benchmark {
    static final long LINES = 5_000_000;

    @Override
    public String name() {
        return "kafka";
    }

    @Override
    public String about() {
        return "the dashboard job from a loaded topic, against Kafka Streams' Processor API";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long lines = bench.option("lines", LINES);
        Comparison rate = new Comparison("orders/s", "Tallyboard", "Kafka Streams");
        for (int round = 0; round < bench.rounds(); round++) {
            Path file = bench.orders("orders.ndjson", lines);
            Bench.Output peer = runPeer(bench, file);
            try (LoadedCluster cluster = new LoadedCluster(bench, file, 1, 1)) {
                rate.add(lines / cluster.count(lines), peer.figure("orders_per_s"));
                String digest = ProductDigest.of(cluster.nodes.get(0));
                Bench.check(digest.equals(peer.out()), "the answers differ:\n" + digest + "\n" + peer.out());
            }
        }
        rate.print();
    }

    /** Its broker's files are deleted, or the system would write them out while Tallyboard is being timed. */
    private static Bench.Output runPeer(Bench bench, Path file) throws IOException, InterruptedException {
        ProcessBuilder job = bench.launcher("kafka", "peers.kafka.StreamsJob", file.toString(), "--processor");
        job.environment()
                .put("TMPDIR", Files.createDirectory(bench.scratch("peer")).toString());
        Bench.Output output = bench.run(job);
        bench.scratch("peer");
        return output;
    }
}
