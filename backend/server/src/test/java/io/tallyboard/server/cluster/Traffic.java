package io.tallyboard.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends orders by HTTP and by the input topic at once, while a test breaks things, and keeps its own count of them. */
final class Traffic implements AutoCloseable {
    private static final int BATCH = 50;
    private static final int PAUSE_MILLIS = 25;
    private static final Duration LONGEST_RUN = Duration.ofMinutes(5);

    private final Random random = new Random(6);
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Producer<String, String> producer;
    private final String topic;
    private final List<TestServer> nodes;
    private final Instant start = Instant.now().minusSeconds(3_600);

    private volatile boolean sending;
    private final AtomicInteger batches = new AtomicInteger();
    private CompletableFuture<Void> run;

    private final Set<Integer> buyers = new HashSet<>();
    private long orders;
    private long cents;
    /** Orders sent again on purpose, and orders sent again because no answer came. */
    private long repeated;

    private long retried;

    Traffic(TestCluster cluster, List<TestServer> nodes) {
        this.producer = cluster.broker.producer();
        this.topic = cluster.inputTopic();
        this.nodes = nodes;
    }

    void start() {
        sending = true;
        run = CompletableFuture.runAsync(this::sendUntilStopped, work -> new Thread(work, "traffic").start());
        awaitMore();
    }

    void awaitMore() {
        int goal = batches.get() + 20;
        TestCluster.eventually().until(() -> batches.get() >= goal || run.isDone());
    }

    /** Stops, and holds each node's totals against the count of all that was ever sent. */
    void stopAndCheck(TestServer... askedNodes) {
        awaitMore();
        sending = false;
        run.join();
        for (TestServer node : askedNodes) {
            TestCluster.settle(node);
            JsonNode dashboard = node.get("/api/dashboard");
            assertThat(dashboard.at("/today/orders").asLong()).isEqualTo(orders);
            assertThat(dashboard.at("/today/gmv").asText())
                    .isEqualTo(BigDecimal.valueOf(cents, 2).toString());
            assertThat(dashboard.at("/today/buyers").asInt()).isEqualTo(buyers.size());
            assertThat(dashboard.at("/intake/accepted").asLong()).isEqualTo(orders);
            // The index would hide a record that was read twice from the totals, but not from this count.
            assertThat(dashboard.at("/intake/duplicates").asLong()).isBetween(repeated, repeated + retried);
        }
    }

    @Override
    public void close() {
        sending = false;
        producer.close(Duration.ZERO);
    }

    private void sendUntilStopped() {
        long deadline = System.nanoTime() + LONGEST_RUN.toNanos();
        List<Future<?>> produced = new ArrayList<>();
        try {
            while (sending && System.nanoTime() < deadline) {
                for (String order : nextBatch()) {
                    produced.add(producer.send(new ProducerRecord<>(topic, order)));
                }
                String body = String.join("\n", nextBatch());
                while (!post(body) && System.nanoTime() < deadline) {
                    retried += BATCH + 1;
                    Thread.sleep(10 * PAUSE_MILLIS);
                }
                batches.incrementAndGet();
                Thread.sleep(PAUSE_MILLIS);
            }
            for (Future<?> record : produced) {
                record.get();
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /** It ends with one of the very first orders again, which only a whole index knows. */
    private List<String> nextBatch() {
        List<String> batch = new ArrayList<>();
        for (int i = 0; i < BATCH; i++) {
            batch.add(order(orders));
            buyers.add(buyerOf(orders));
            cents += centsOf(orders);
            orders++;
        }
        batch.add(order(random.nextInt(BATCH)));
        repeated++;
        return batch;
    }

    private String order(long number) {
        return "{\"order_id\":\"t%d\",\"timestamp\":\"%s\",\"user_id\":\"u%d\",\"amount\":%s}"
                .formatted(number, start.plusMillis(number), buyerOf(number), BigDecimal.valueOf(centsOf(number), 2));
    }

    private static int buyerOf(long number) {
        return (int) (number * number % 99_991);
    }

    private static long centsOf(long number) {
        return 1 + number * 7_919 % 50_000;
    }

    private boolean post(String body) throws InterruptedException {
        List<String> urls =
                nodes.stream().map(TestServer::url).filter(Objects::nonNull).toList();
        String url = urls.get(random.nextInt(urls.size()));
        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/api/orders"))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + TestServer.INGEST)
                .header("Content-Type", "application/x-ndjson")
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        try {
            return http.send(request, HttpResponse.BodyHandlers.discarding()).statusCode() == 202;
        } catch (IOException e) {
            return false;
        }
    }
}
