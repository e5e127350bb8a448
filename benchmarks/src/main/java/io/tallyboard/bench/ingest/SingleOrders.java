package io.tallyboard.bench.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import io.tallyboard.bench.frame.Sender;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** One order a request, each synced before its answer. */
public final class SingleOrders implements Benchmark {
    private static final int CONNECTIONS = 256;
    /** It checks the token and returns a constant, without leaving the event loop. */
    private static final String EMPTY_ENDPOINT = "/api/session";

    @Override
    public String name() {
        return "single";
    }

    @Override
    public String about() {
        return "one order a request on 256 connections, against an empty endpoint of the same server";
    }

    @Override
    public void run(Bench bench) throws Exception {
        int count = (int) bench.option("lines", 400_000);
        List<ByteBuffer[]> empty =
                Collections.nCopies(count, Requests.of("GET", EMPTY_ENDPOINT, ByteBuffer.allocate(0)));
        Comparison rate = new Comparison("requests/s", "orders", "empty");
        try (Product product = new Product(bench, bench.scratch("data"))) {
            // Round 0 warms up both paths.
            for (int round = 0; round <= bench.rounds(); round++) {
                List<ByteBuffer[]> orders = orders(bench, count);
                double emptyRate = count / Sender.send(product.address(), CONNECTIONS, empty);
                double orderRate = count / Sender.send(product.address(), CONNECTIONS, orders);
                if (round > 0) {
                    rate.add(orderRate, emptyRate);
                }
            }
            JsonNode intake = product.get("/api/dashboard").get("intake");
            long received =
                    intake.get("accepted").asLong() + intake.get("duplicates").asLong();
            Bench.check(received == count * (bench.rounds() + 1), "the server's counts are " + intake);
        }
        rate.print();
    }

    private static List<ByteBuffer[]> orders(Bench bench, int count) throws IOException, InterruptedException {
        try (Stream<String> lines = Files.lines(bench.orders("orders.ndjson", count))) {
            return lines.map(line -> Requests.orders(ByteBuffer.wrap(line.getBytes(UTF_8))))
                    .toList();
        }
    }
}
