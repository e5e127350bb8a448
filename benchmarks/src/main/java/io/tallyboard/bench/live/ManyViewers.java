package io.tallyboard.bench.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Benchmark;
import io.tallyboard.bench.frame.Comparison;
import io.tallyboard.bench.frame.Product;
import io.tallyboard.bench.frame.Requests;
import io.tallyboard.bench.frame.Sender;
import io.tallyboard.bench.ingest.Ingestion;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;

/** What 5,000 viewers wait, and what they cost. */
public final class ManyViewers implements Benchmark {
    private static final int VIEWERS = 5_000;
    private static final int WARM_UP_UPDATES = 8;
    private static final int TIMED_UPDATES = 7;

    @Override
    public String name() {
        return "viewers";
    }

    @Override
    public String about() {
        return "5,000 viewers: an update against a bare broadcast of its bytes, and ingest with and without them";
    }

    @Override
    public void run(Bench bench) throws Exception {
        Comparison wait = new Comparison("ms until the last viewer", "Tallyboard", "bare broadcast");
        Comparison rate = new Comparison("orders/s", "watched", "unwatched");
        for (int round = 0; round < bench.rounds(); round++) {
            compareUpdates(bench, wait);
            compareIngest(bench, rate);
        }
        wait.print();
        rate.print();
    }

    /** An update is timed from the request that causes it: an order for Tallyboard, the finished message for the peer. */
    private static void compareUpdates(Bench bench, Comparison wait) throws Exception {
        Random random = new Random(bench.freshSeed());
        List<byte[]> messages = new ArrayList<>();
        List<Double> ours = new ArrayList<>();
        try (Product product = new Product(bench, bench.scratch("data"));
                Crowd crowd = new Crowd(product.address(), VIEWERS)) {
            for (int update = 0; update < WARM_UP_UPDATES + TIMED_UPDATES; update++) {
                String order = "{\"order_id\":%d,\"timestamp\":\"now\",\"product\":\"%s\",\"amount\":%d}"
                        .formatted(update, marker(update), update + 1);
                ours.add(time(product.address(), order.getBytes(UTF_8), crowd, update, random));
                messages.add(crowd.lastUpdate());
            }
        }

        List<Double> theirs = new ArrayList<>();
        Process bare = bench.launcher("vertx", "peers.vertx.BareBroadcast").start();
        InetSocketAddress address = new InetSocketAddress(
                InetAddress.getLoopbackAddress(), Product.awaitUrl(bare).getPort());
        try (Crowd crowd = new Crowd(address, VIEWERS)) {
            for (int update = 0; update < messages.size(); update++) {
                theirs.add(time(address, messages.get(update), crowd, update, random));
            }
        } finally {
            bare.destroyForcibly().waitFor();
        }
        wait.add(timedMedian(ours), timedMedian(theirs));
    }

    private static double time(InetSocketAddress server, byte[] body, Crowd crowd, int update, Random random)
            throws IOException {
        // At a random moment of a quiet line, so that updates meet heartbeats as often as they really would.
        long due = System.nanoTime() + (900 + random.nextInt(600)) * 1_000_000L;
        crowd.watchUntil(() -> System.nanoTime() > due);
        long start = System.nanoTime();
        Sender.send(server, 1, List.<ByteBuffer[]>of(Requests.orders(ByteBuffer.wrap(body))));
        crowd.awaitAll(marker(update));
        return Bench.secondsSince(start) * 1000;
    }

    private static void compareIngest(Bench bench, Comparison rate) throws Exception {
        long lines = bench.option("lines", Ingestion.LINES);
        // Ending now, the orders change what the viewers see.
        List<ByteBuffer[]> batches = Requests.batchesOf(bench.orders("orders.ndjson", lines, "--end=now"));
        double unwatched;
        try (Product product = new Product(bench, bench.scratch("data"))) {
            unwatched = lines / Ingestion.time(product, batches);
        }
        try (Product product = new Product(bench, bench.scratch("data"));
                Crowd crowd = new Crowd(product.address(), VIEWERS)) {
            FutureTask<Double> seconds = new FutureTask<>(() -> Ingestion.time(product, batches));
            new Thread(seconds).start();
            crowd.watchUntil(seconds::isDone);
            rate.add(lines / seconds.get(), unwatched);
        }
    }

    private static String marker(int update) {
        return "update " + update + ".";
    }

    private static double timedMedian(List<Double> millis) {
        return Comparison.median(millis.subList(WARM_UP_UPDATES, millis.size()));
    }
}
