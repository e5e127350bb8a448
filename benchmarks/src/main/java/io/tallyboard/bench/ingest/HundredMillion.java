package io.tallyboard.bench.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What history costs: rate, memory and the restart, with ten days stored against one or none. It needs 25 GB of disk. */
public final class HundredMillion implements Benchmark {
    private static final int DAYS = 10;
    private static final String ALL_DAYS = "/api/summary?from=2026-11-01&to=2026-11-11";

    @Override
    public String name() {
        return "scale";
    }

    @Override
    public String about() {
        return "100 M orders over ten days against 10 M, and a restart after kill -9 against an empty start";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long linesPerDay = bench.option("lines", Ingestion.LINES);
        List<ByteBuffer[]> all = new ArrayList<>();
        for (int day = 11 - DAYS + 1; day < 11; day++) {
            String end = "--end=2026-11-%02dT12:00:00Z".formatted(day);
            all.addAll(Requests.batchesOf(bench.orders("day" + day, linesPerDay, end)));
        }
        Path lastFile = bench.orders("last-day", linesPerDay);
        List<ByteBuffer[]> lastDay = Requests.batchesOf(lastFile);
        all.addAll(lastDay);
        JsonNode reference = Bench.JSON.readTree(
                bench.launch("driver", "peers.Reference", lastFile.toString()).out());

        Comparison rate = new Comparison("orders/s", "ten days", "one day");
        Comparison resident = new Comparison("peak resident MB", "ten days", "one day");
        Comparison start = new Comparison("seconds to start", "after kill -9", "empty");
        for (int round = 0; round < bench.rounds(); round++) {
            double oneDayRate;
            double oneDayResident;
            double emptyStart;
            try (Product product = new Product(bench, bench.scratch("data"))) {
                emptyStart = product.startSeconds();
                oneDayRate = linesPerDay / Ingestion.time(product, lastDay);
                oneDayResident = product.peakResidentMb();
            }
            Path data = bench.scratch("data");
            JsonNode before;
            try (Product product = new Product(bench, data)) {
                rate.add(DAYS * linesPerDay / Ingestion.time(product, all), oneDayRate);
                resident.add(product.peakResidentMb(), oneDayResident);
                before = product.get(ALL_DAYS);
            }
            check(before, reference);
            System.out.printf(
                    "disk: %d bytes an order%n",
                    sizeOf(data) / before.get("orders").asLong());
            try (Product product = new Product(bench, data)) {
                start.add(product.startSeconds(), emptyStart);
                Bench.check(product.get(ALL_DAYS).equals(before), "the restart changed the summary");
            }
        }
        rate.print();
        resident.print();
        start.print();
    }

    /** The last day is counted with the most history behind it. */
    private static void check(JsonNode summary, JsonNode reference) {
        JsonNode last = summary.get("days").get(DAYS - 1);
        Bench.check(
                ProductDigest.cents(last.get("gmv"))
                                == reference.get("gmv_cents").asLong()
                        && last.get("orders").asLong()
                                == reference.get("orders").asLong()
                        && last.get("buyers").asLong()
                                == reference.at("/days/0/buyers").asLong(),
                "the last day is " + last + " but should be " + reference.get("days"));
    }

    private static long sizeOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
