package io.tallyboard.bench.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** A large CSV file whose orders' rows stand anywhere in it, imported in a 1 GB heap. */
public final class ScatteredImport implements Benchmark {
    private static final LocalDateTime START = LocalDateTime.of(2024, 11, 1, 0, 0);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");
    private static final int DAYS = 30;
    private static final int CUSTOMERS = 1_000_000;
    private static final int PRODUCTS = 5_000;
    private static final int CATEGORIES = 40;

    @Override
    public String name() {
        return "import";
    }

    @Override
    public String about() {
        return "a CSV file of 10 million scattered order lines, against DuckDB reading and grouping it";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long rows = bench.option("lines", 10_000_000);
        Path file = write(bench.scratch("orders.csv"), rows, bench.freshSeed());
        bench.sync(file);
        Comparison dryRun = new Comparison("rows a second, --dry-run", "Tallyboard", "DuckDB");
        Comparison stored = new Comparison("rows a second, through a server", "Tallyboard", "DuckDB");
        for (int round = 0; round < bench.rounds(); round++) {
            Bench.Output peer = bench.launch("duckdb", "peers.duckdb.GroupOrders", file.toString());
            double theirs = rows / peer.figure("seconds");

            long start = System.nanoTime();
            JsonNode report = importFile(bench, file, "--dry-run", "--zone=UTC");
            dryRun.add(rows / Bench.secondsSince(start), theirs);
            Bench.check(days(report).equals(peer.out()), "the dry run's totals are not DuckDB's");

            try (Product server = new Product(bench, bench.scratch("data"))) {
                start = System.nanoTime();
                importFile(bench, file, "--url=" + server.url(), "--token=" + Product.TOKEN);
                JsonNode summary = server.get("/api/summary?from=2024-01-01&to=2024-12-31");
                stored.add(rows / Bench.secondsSince(start), theirs);
                Bench.check(days(summary).equals(peer.out()), "the server's totals are not DuckDB's");
            }
        }
        dryRun.print();
        stored.print();
    }

    private static JsonNode importFile(Bench bench, Path file, String... options) throws Exception {
        List<String> arguments = new ArrayList<>(List.of("import", file.toString(), "--json"));
        arguments.addAll(List.of(options));
        ProcessBuilder command = bench.tallyboard(arguments.toArray(String[]::new));
        command.environment().put("JAVA_OPTS", "-Xmx1g");
        return Bench.JSON.readTree(bench.run(command).out());
    }

    private static String days(JsonNode summary) {
        StringJoiner lines = new StringJoiner("\n");
        for (JsonNode day : summary.get("days")) {
            lines.add("%s %s %s %s"
                    .formatted(day.get("day").asText(), day.get("gmv").asText(), day.get("orders"), day.get("buyers")));
        }
        return lines.toString();
    }

    /** Each row belongs to an order picked at random, which gives about 2.7 rows an order. */
    private static Path write(Path file, long rows, long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("Order ID,Order Date,Customer ID,Category,Product,Quantity,Unit Price\n");
            for (long row = 0; row < rows; row++) {
                long order = random.nextLong(rows * 2 / 5 + 1);
                SplittableRandom ofOrder = new SplittableRandom(seed * rows + order);
                int product = random.nextInt(PRODUCTS);
                int cents = 100 + random.nextInt(20_000);
                out.write("SO-" + (10_000_000 + order)
                        + "," + TIME.format(START.plusSeconds(ofOrder.nextInt(DAYS * 86_400)))
                        + ",C" + ofOrder.nextInt(CUSTOMERS)
                        + ",Category " + product % CATEGORIES
                        + ",Product " + product
                        + "," + (1 + random.nextInt(5))
                        + "," + cents / 100 + "." + cents / 10 % 10 + cents % 10 + "\n");
            }
        }
        return file;
    }
}
