package io.tallyboard.bench.windows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import io.tallyboard.bench.frame.Sender;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import peers.WindowDigest;

/**
 * Each kind of window against Flink's operator for it, at the better of parallelism 1 and 2. The file has no retries,
 * so Flink need not look for any. {@code --kind=N} runs only the Nth kind.
 */
public final class WindowKinds implements Benchmark {
    private static final long LINES = 5_000_000;
    private static final int CONNECTIONS = 8;
    private static final List<Map<String, Object>> KINDS = List.of(
            Map.of("type", "tumbling", "size", "1m", "group_by", "category"),
            Map.of("type", "sliding", "size", "5m", "slide", "1m", "group_by", "category"),
            Map.of("type", "session", "gap", "5m", "group_by", "user_id"),
            Map.of("type", "count", "count", 1000, "group_by", "category"));

    private record Result(double rate, String digest) {}

    @Override
    public String name() {
        return "windows";
    }

    @Override
    public String about() {
        return "each kind of window, over a file and live, against Flink's own operator";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long lines = bench.option("lines", LINES);
        int only = (int) bench.option("kind", 0);
        for (Map<String, Object> kind : only == 0 ? KINDS : KINDS.subList(only - 1, only)) {
            Comparison byFile = new Comparison(kind.get("type") + ", orders/s", "window FILE", "Flink");
            Comparison live = new Comparison(kind.get("type") + ", orders/s", "live", "Flink");
            for (int round = 0; round < bench.rounds(); round++) {
                Path file = bench.orders("orders.ndjson", lines, "--no-retries");
                Result flink = flink(bench, kind, file, lines);
                byFile.add(agreeing(kind, overFile(bench, kind, file, lines), flink, false), flink.rate());
                live.add(agreeing(kind, live(bench, kind, file, lines), flink, true), flink.rate());
            }
            byFile.print();
            live.print();
        }
    }

    /** Several connections deliver in no set order, so live count windows can agree only on how many there are. */
    private static double agreeing(Map<String, Object> kind, Result ours, Result flink, boolean live) {
        String ignored = live && kind.containsKey("count") ? ";.*" : "$";
        Bench.check(
                ours.digest().replaceFirst(ignored, "").equals(flink.digest().replaceFirst(ignored, "")),
                "the answers differ:\n" + ours.digest() + "\n" + flink.digest());
        return ours.rate();
    }

    private static Result flink(Bench bench, Map<String, Object> kind, Path file, long lines) throws Exception {
        Result best = new Result(0, "");
        for (int parallelism = 1; parallelism <= 2; parallelism++) {
            Bench.Output output = bench.launch(
                    "flink",
                    "peers.flink.WindowJob",
                    file.toString(),
                    "--kind=" + kind.get("type"),
                    "--lines=" + lines,
                    "--parallelism=" + parallelism);
            if (output.figure("orders_per_s") > best.rate()) {
                best = new Result(output.figure("orders_per_s"), output.out());
            }
        }
        return best;
    }

    /** The whole command is timed, the start of its JVM and the writing of every result included. */
    private static Result overFile(Bench bench, Map<String, Object> kind, Path file, long lines) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("window", file.toString(), "--json"));
        kind.forEach((key, value) -> arguments.add("--" + key.replace('_', '-') + "=" + value));
        Path results = bench.scratch("results.json");
        ProcessBuilder command = bench.tallyboard(arguments.toArray(String[]::new))
                .redirectOutput(results.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        long start = System.nanoTime();
        Bench.check(command.start().waitFor() == 0, "window FILE failed");
        double rate = lines / Bench.secondsSince(start);

        WindowDigest digest = new WindowDigest();
        try (JsonParser json = Bench.JSON.createParser(results.toFile())) {
            json.nextToken();
            json.nextValue();
            while (json.nextToken() == JsonToken.START_OBJECT) {
                add(digest, json.readValueAsTree());
            }
        }
        return new Result(rate, digest.toString());
    }

    /**
     * From the first request until all results are stored, with the ledger and the dashboard at work too. The orders are
     * dated in the past, so a time window takes them as a backfill, by recount.
     */
    private static Result live(Bench bench, Map<String, Object> kind, Path file, long lines) throws IOException {
        List<ByteBuffer[]> batches = Requests.batchesOf(file);
        try (Product product = new Product(bench, bench.scratch("data"))) {
            product.send("PUT", "/api/windows/timed", Bench.JSON.writeValueAsString(kind));
            long start = System.nanoTime();
            Sender.send(product.address(), CONNECTIONS, batches);
            product.fetch("/api/windows/timed/late");
            double rate = lines / Bench.secondsSince(start);

            WindowDigest digest = new WindowDigest();
            for (String next = "/api/windows/timed/results"; next != null; ) {
                JsonNode page = product.get(next);
                page.get("results").forEach(row -> add(digest, row));
                next = page.path("next").textValue();
            }
            return new Result(rate, digest.toString());
        }
    }

    private static void add(WindowDigest digest, JsonNode row) {
        if (!row.has("open")) {
            digest.add(
                    row.get("key").asText(),
                    row.has("start") ? Instant.parse(row.get("start").asText()).toEpochMilli() : 0,
                    row.get("orders").asLong(),
                    cents(row.get("sales")),
                    cents(row.get("min")),
                    cents(row.get("max")),
                    row.get("buyers").asLong());
        }
    }

    private static long cents(JsonNode money) {
        return new BigDecimal(money.asText()).movePointRight(2).longValueExact();
    }
}
