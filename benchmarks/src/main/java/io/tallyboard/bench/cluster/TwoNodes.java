package io.tallyboard.bench.cluster;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.ingest.ProductDigest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a second node takes off the first. On one machine they share the cores, so it gives CPU time and not a rate. */
public final class TwoNodes implements Benchmark {
    private static final int PARTITIONS = 6;

    private record Share(double cpuSeconds, double stateMb) {}

    @Override
    public String name() {
        return "two-nodes";
    }

    @Override
    public String about() {
        return "the state and CPU time of each of two nodes, against one node";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long lines = bench.option("lines", FromTopic.LINES);
        Comparison cpuSplit = new Comparison("CPU seconds", "first of two", "both");
        Comparison stateSplit = new Comparison("state in MB", "first of two", "both");
        Comparison cpu = new Comparison("CPU seconds", "each of two", "one alone");
        Comparison state = new Comparison("state in MB", "each of two", "one alone");
        for (int round = 0; round < bench.rounds(); round++) {
            Path file = bench.orders("orders.ndjson", lines);
            String expected =
                    bench.launch("driver", "peers.Reference", file.toString()).out();
            Share alone = measure(bench, file, lines, 1, expected).get(0);
            List<Share> two = measure(bench, file, lines, 2, expected);
            for (Share share : two) {
                cpu.add(share.cpuSeconds(), alone.cpuSeconds());
                state.add(share.stateMb(), alone.stateMb());
            }
            cpuSplit.add(
                    two.get(0).cpuSeconds(),
                    two.get(0).cpuSeconds() + two.get(1).cpuSeconds());
            stateSplit.add(
                    two.get(0).stateMb(), two.get(0).stateMb() + two.get(1).stateMb());
        }
        List.of(cpuSplit, stateSplit, cpu, state).forEach(Comparison::print);
    }

    private static List<Share> measure(Bench bench, Path file, long lines, int nodeCount, String expected)
            throws Exception {
        try (LoadedCluster cluster = new LoadedCluster(bench, file, PARTITIONS, nodeCount)) {
            List<Double> before =
                    cluster.nodes.stream().map(Product::cpuSeconds).toList();
            cluster.count(lines);
            List<Double> after = cluster.nodes.stream().map(Product::cpuSeconds).toList();
            String digest = ProductDigest.of(cluster.nodes.get(0));
            Bench.check(digest.equals(expected), "the answers differ:\n" + digest + "\n" + expected);

            List<Share> shares = new ArrayList<>();
            for (int node = 0; node < nodeCount; node++) {
                // Stopping puts on disk what the node held in memory.
                cluster.nodes.get(node).stop();
                shares.add(new Share(
                        after.get(node) - before.get(node),
                        megabytesIn(cluster.data.get(node).resolve("kafka"))));
            }
            return shares;
        }
    }

    private static double megabytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum() / 1e6;
        }
    }
}
