package io.tallyboard.bench.ingest;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/** Guards against speed that holds only for the tidy orders of the dashboard job. */
public final class VariedOrders implements Benchmark {
    private static final int PRODUCTS = 1_000_000;
    private static final int USERS = 1_000_000;
    private static final long SPAN_MILLIS = 7_200_000;
    private static final String[] CATEGORIES = {"手机数码", "家用电器", "服装鞋帽", "美妆个护", "食品生鲜", "母婴玩具", "图书音像", "运动户外"};
    private static final String[] GOODS = {"无线蓝牙耳机", "纯棉圆领短袖", "不锈钢保温杯", "有机绿茶礼盒", "智能扫地机器人", "儿童益智积木", "保湿面霜"};
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(ZoneOffset.ofHours(8));

    @Override
    public String name() {
        return "varied";
    }

    @Override
    public String about() {
        return "shuffled fields, several lines, UUIDs, Chinese names and a million products, against tidy orders";
    }

    @Override
    public void run(Bench bench) throws Exception {
        long lines = bench.option("lines", Ingestion.LINES);
        Comparison time = new Comparison("ns a byte", "varied", "tidy");
        List<Double> resident = new ArrayList<>();
        for (int round = 0; round < bench.rounds(); round++) {
            Path tidy = bench.orders("tidy.ndjson", lines);
            double tidyNanos;
            try (Product product = new Product(bench, bench.scratch("data"))) {
                tidyNanos = nanosPerByte(product, tidy);
            }
            Path varied = bench.scratch("varied.ndjson");
            long cents = write(varied, lines, new Random(bench.freshSeed()));
            bench.sync(varied);
            try (Product product = new Product(bench, bench.scratch("data"))) {
                time.add(nanosPerByte(product, varied), tidyNanos);
                resident.add(product.peakResidentMb());
                long counted = ProductDigest.cents(product.get("/api/summary?from=2026-11-11&to=2026-11-11")
                        .get("gmv"));
                Bench.check(counted == cents, "sent " + cents + " cents, but the server has " + counted);
            }
        }
        time.print();
        System.out.println("peak resident MB with varied orders: " + Comparison.spread(resident));
    }

    private static double nanosPerByte(Product product, Path file) throws IOException {
        List<ByteBuffer[]> batches = Requests.batchesOf(file);
        return Ingestion.time(product, batches) * 1e9 / Files.size(file);
    }

    /** Returns the cents written. */
    private static long write(Path file, long orders, Random random) throws IOException {
        long first = Instant.parse(Ingestion.LAST_MINUTE).toEpochMilli() - SPAN_MILLIS;
        long total = 0;
        try (Writer out = Files.newBufferedWriter(file)) {
            for (long order = 0; order < orders; order++) {
                List<String> items = new ArrayList<>();
                for (int line = 1 + random.nextInt(4); line > 0; line--) {
                    int cents = 100 + random.nextInt(50_000);
                    items.add(item(cents, random));
                    total += cents;
                }
                Instant time = Instant.ofEpochMilli(first + order * SPAN_MILLIS / orders - random.nextInt(5_000));
                long user = random.nextInt(USERS) * 0x9E3779B97F4A7C15L;
                out.write(shuffled(
                        random,
                        "\"order_id\":\"" + new UUID(random.nextLong(), random.nextLong()) + "\"",
                        "\"timestamp\":\"" + TIME.format(time) + "\"",
                        "\"user_id\":\"" + new UUID(user, ~user) + "\"",
                        "\"items\":[" + String.join(",", items) + "]"));
                out.write('\n');
            }
        }
        return total;
    }

    private static String item(int cents, Random random) {
        int product = random.nextInt(PRODUCTS);
        return shuffled(
                random,
                "\"category\":\"" + CATEGORIES[product % CATEGORIES.length] + "\"",
                "\"product\":\"" + GOODS[product % GOODS.length] + " " + product + "号\"",
                "\"quantity\":" + (1 + random.nextInt(3)),
                "\"amount\":" + BigDecimal.valueOf(cents, 2));
    }

    private static String shuffled(Random random, String... fields) {
        Collections.shuffle(Arrays.asList(fields), random);
        return "{" + String.join(",", fields) + "}";
    }
}
