package io.tallyboard.bench.ingest;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The headline: the whole dashboard job, both sides freshly started. */
public final class DashboardJob implements Benchmark {
    @Override
    public String name() {
        return "dashboard";
    }

    @Override
    public String about() {
        return "the dashboard job over HTTP, against tuned Flink";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long lines = bench.option("lines", Ingestion.LINES);
        Comparison rate = new Comparison("orders/s", "Tallyboard", "Flink");
        List<Double> resident = new ArrayList<>();
        for (int round = 0; round < bench.rounds(); round++) {
            Path file = bench.orders("orders.ndjson", lines);
            List<ByteBuffer[]> batches = Requests.batchesOf(file);
            Bench.Output flink = bench.launch("flink", "peers.flink.FlinkJob", file.toString());
            try (Product product = new Product(bench, bench.scratch("data"))) {
                rate.add(lines / Ingestion.time(product, batches), flink.figure("orders_per_s"));
                resident.add(product.peakResidentMb());
                String digest = ProductDigest.of(product);
                Bench.check(digest.equals(flink.out()), "the answers differ:\n" + digest + "\n" + flink.out());
            }
        }
        rate.print();
        System.out.println("Tallyboard's peak resident MB: " + Comparison.spread(resident));
    }
}
