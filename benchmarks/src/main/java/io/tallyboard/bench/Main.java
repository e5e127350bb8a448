package io.tallyboard.bench;

import io.tallyboard.bench.cluster.FromTopic;
import io.tallyboard.bench.cluster.TwoNodes;
import io.tallyboard.bench.files.ScatteredImport;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.ingest.DashboardJob;
import io.tallyboard.bench.ingest.HundredMillion;
import io.tallyboard.bench.ingest.PastReads;
import io.tallyboard.bench.ingest.SingleOrders;
import io.tallyboard.bench.ingest.VariedOrders;
import io.tallyboard.bench.live.ManyViewers;
import io.tallyboard.bench.live.OrderToViewer;
import io.tallyboard.bench.windows.FlinkAgreement;
import io.tallyboard.bench.windows.WindowKinds;
import java.util.Arrays;
import java.util.List;

/** {@code run [NAME...] [--rounds=3] [--lines=N] [--seed=N]} */
public final class Main {
    private static final List<Benchmark> ALL = List.of(
            new DashboardJob(),
            new VariedOrders(),
            new HundredMillion(),
            new SingleOrders(),
            new ScatteredImport(),
            new FromTopic(),
            new TwoNodes(),
            new OrderToViewer(),
            new ManyViewers(),
            new WindowKinds(),
            new FlinkAgreement(),
            new PastReads());

    private Main() {}

    public static void main(String[] args) throws Exception {
        List<String> names =
                Arrays.stream(args).filter(arg -> !arg.matches("--\\w+=.*")).toList();
        List<Benchmark> chosen = ALL.stream()
                .filter(benchmark -> names.isEmpty() || names.contains(benchmark.name()))
                .toList();
        if (chosen.size() < names.size()) {
            System.err.println("usage: run [NAME...] [--rounds=3] [--lines=N] [--seed=N]");
            ALL.forEach(benchmark -> System.err.printf("  %-10s %s%n", benchmark.name(), benchmark.about()));
            System.exit(2);
        }
        for (Benchmark benchmark : chosen) {
            System.out.printf("%n== %s: %s%n", benchmark.name(), benchmark.about());
            try (Bench bench = new Bench(args)) {
                benchmark.run(bench);
            }
        }
    }
}
