package io.tallyboard.bench.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import io.tallyboard.bench.frame.Sender;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Looking back. Each question is timed the first time that it is asked. */
public final class PastReads implements Benchmark {
    private static final int MINUTES_ASKED = 10;
    private static final String YEAR = "/api/summary?from=2025-11-12&to=2026-11-11";

    @Override
    public String name() {
        return "reads";
    }

    @Override
    public String about() {
        return "past minutes of a 10 M-order day and a year's summary, against ingesting that day";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Comparison minute = new Comparison("ms", "slowest past minute", "ingest");
        Comparison year = new Comparison("ms", "year", "ingest");
        Comparison minuteFromDisk = new Comparison("ms after a restart", "slowest past minute", "ingest");
        Comparison yearFromDisk = new Comparison("ms after a restart", "year", "ingest");
        for (int round = 0; round < bench.rounds(); round++) {
            List<ByteBuffer[]> batches =
                    Requests.batchesOf(bench.orders("orders", bench.option("lines", Ingestion.LINES)));
            Random random = new Random(bench.freshSeed());
            Path data = bench.scratch("data");
            double ingestMillis;
            try (Product product = new Product(bench, data)) {
                ingestMillis = Ingestion.time(product, batches) * 1000;
                Sender.send(product.address(), 1, earlierDays(random));
                minute.add(slowestMinute(product, random), ingestMillis);
                year.add(millisToFetch(product, YEAR), ingestMillis);
                product.stop();
            }
            try (Product product = new Product(bench, data)) {
                // A wall is open, so the first request of all is not the one that is timed.
                product.fetch("/api/dashboard");
                minuteFromDisk.add(slowestMinute(product, random), ingestMillis);
                yearFromDisk.add(millisToFetch(product, YEAR), ingestMillis);
                Bench.check(product.get(YEAR).get("days").size() == 365, "the year lacks some days");
            }
        }
        List.of(minute, year, minuteFromDisk, yearFromDisk).forEach(Comparison::print);
    }

    private static double slowestMinute(Product product, Random random) throws IOException {
        double slowest = 0;
        for (int i = 0; i < MINUTES_ASKED; i++) {
            Instant at = Instant.parse(Ingestion.LAST_MINUTE).minusSeconds(60L * random.nextInt(120));
            slowest = Math.max(slowest, millisToFetch(product, "/api/dashboard?at=" + at));
        }
        return slowest;
    }

    private static double millisToFetch(Product product, String path) throws IOException {
        long start = System.nanoTime();
        product.fetch(path);
        return Bench.secondsSince(start) * 1000;
    }

    /** A thousand orders in fifty categories on each of the 364 days before. */
    private static List<ByteBuffer[]> earlierDays(Random random) {
        List<ByteBuffer[]> requests = new ArrayList<>();
        for (int back = 364; back > 0; back--) {
            long midnight = LocalDate.of(2026, 11, 11).minusDays(back).toEpochDay() * 86_400;
            StringBuilder orders = new StringBuilder();
            for (int order = 0; order < 1_000; order++) {
                orders.append("{\"order_id\":\"%d-%d\",\"timestamp\":%d,\"category\":\"Category-%d\",\"amount\":5}\n"
                        .formatted(back, order, midnight + random.nextInt(86_400), random.nextInt(50)));
            }
            requests.add(Requests.orders(ByteBuffer.wrap(orders.toString().getBytes(UTF_8))));
        }
        return requests;
    }
}
