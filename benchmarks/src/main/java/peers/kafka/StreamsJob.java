package peers.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyConfig;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.BuiltInDslStoreSuppliers;
import peers.Options;
import peers.Order;
import peers.Rules;
import peers.Stopwatch;

/** Loads the file into a topic (not timed), then runs the job with exactly_once_v2. */
public final class StreamsJob {
    public static void main(String[] args) throws Exception {
        Options options = new Options(args, "--rocksdb", "--processor");
        try (Broker broker = new Broker()) {
            long endOfData = load(broker, options.file);
            Properties config = new Properties();
            config.put("application.id", "dashboard");
            config.put("bootstrap.servers", broker.address);
            config.put("processing.guarantee", "exactly_once_v2");
            config.put("commit.interval.ms", "1000");
            config.put("statestore.cache.max.bytes", Integer.toString(256 << 20));
            config.put("producer.batch.size", Integer.toString(512 << 10));
            config.put("producer.transaction.timeout.ms", "120000");
            config.put("state.dir", Files.createTempDirectory("state").toString());
            if (!options.has("--rocksdb")) {
                config.put("dsl.store.suppliers.class", BuiltInDslStoreSuppliers.InMemoryDslStoreSuppliers.class);
            }

            Job job = options.has("--processor") ? new ProcessorJob() : new DslJob();
            StreamsBuilder builder = new StreamsBuilder(new TopologyConfig(new StreamsConfig(config)));
            job.build(builder, options.has("--rocksdb"), endOfData);
            KafkaStreams streams = new KafkaStreams(builder.build(), config);
            streams.setUncaughtExceptionHandler(error -> {
                job.done.completeExceptionally(error);
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            });
            try {
                streams.start();
                job.started.acceptEither(job.done, nothing -> {}).get();
                double brokerCpu = Stopwatch.cpuSeconds(broker.process.toHandle());
                job.done.get();
                job.watch.stop();
                System.out.println(job.digest.toJson());
                System.err.printf(
                        Locale.ROOT,
                        "%s broker_cpu_s=%.2f broker_rss_mb=%d%n",
                        job.watch.report(job.digest.lines()),
                        Stopwatch.cpuSeconds(broker.process.toHandle()) - brokerCpu,
                        Stopwatch.peakRssMb(broker.process.toHandle()));
            } finally {
                streams.close(Duration.ofSeconds(10));
            }
        }
    }

    /** Sends the lines keyed by user, then two far-future markers that close every window. */
    private static long load(Broker broker, Path file) throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address))) {
            admin.createTopics(List.of(new NewTopic(Job.TOPIC, 1, (short) 1)))
                    .all()
                    .get();
        }
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                broker.address,
                "batch.size",
                512 << 10,
                "max.in.flight.requests.per.connection",
                1);
        long last = 0;
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
                BufferedReader in = Files.newBufferedReader(file)) {
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                last = Math.max(last, send(producer, line));
            }
            for (int days = 2; days <= 4; days += 2) {
                send(
                        producer,
                        String.format(
                                "{\"order_id\":\"end%d\",\"timestamp\":\"%s\",\"user_id\":\"end\","
                                        + "\"category\":\"end\",\"product\":\"end\",\"amount\":0.00}",
                                days, Instant.ofEpochMilli(last + days * Rules.DAY)));
            }
        }
        return last;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows in the digest.
    private static long send(KafkaProducer<String, byte[]> producer, String line) throws IOException {
        Order order = Order.parsePlain(line);
        producer.send(new ProducerRecord<>(Job.TOPIC, null, order.time, order.user, line.getBytes(UTF_8)));
        return order.time;
    }
}
