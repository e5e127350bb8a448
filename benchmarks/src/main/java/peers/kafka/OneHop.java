package peers.kafka;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.locks.LockSupport;
import org.HdrHistogram.Histogram;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;

/**
 * {@code OneHop RATE WARM_UP_SECONDS SECONDS}: the time through a Kafka Streams job that only copies, exactly once, to a
 * reader of committed records. It has the default commit interval of 100 ms and is otherwise tuned for latency.
 */
public final class OneHop {
    private static final int ORDER_BYTES = 150;
    private static final long SECOND = 1_000_000_000;

    private OneHop() {}

    public static void main(String[] args) throws Exception {
        long rate = Long.parseLong(args[0]);
        long warmUp = rate * Long.parseLong(args[1]);
        long total = warmUp + rate * Long.parseLong(args[2]);
        try (Broker broker = new Broker()) {
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address))) {
                admin.createTopics(List.of(new NewTopic("in", 1, (short) 1), new NewTopic("out", 1, (short) 1)))
                        .all()
                        .get();
            }
            try (KafkaStreams streams = copyJob(broker)) {
                streams.start();
                while (streams.state() != KafkaStreams.State.RUNNING) {
                    Thread.sleep(50);
                }
                new Thread(() -> send(broker, rate, total)).start();
                Histogram micros = receive(broker, warmUp, total);
                System.err.printf(
                        Locale.ROOT,
                        "p50_ms=%.1f p99_ms=%.1f%n",
                        micros.getValueAtPercentile(50) / 1e3,
                        micros.getValueAtPercentile(99) / 1e3);
            }
        }
    }

    private static KafkaStreams copyJob(Broker broker) throws Exception {
        Properties config = new Properties();
        config.put("application.id", "hop");
        config.put("bootstrap.servers", broker.address);
        config.put("processing.guarantee", "exactly_once_v2");
        config.put("poll.ms", "10");
        config.put("producer.linger.ms", "0");
        config.put("producer.batch.size", Integer.toString(512 << 10));
        config.put("state.dir", Files.createTempDirectory("state").toString());
        StreamsBuilder builder = new StreamsBuilder();
        builder.stream("in", Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .to("out");
        return new KafkaStreams(builder.build(), config);
    }

    /** On a fixed schedule. Each record carries the time at which it was due. */
    private static void send(Broker broker, long rate, long total) {
        Map<String, Object> config = Map.of("bootstrap.servers", broker.address, "batch.size", 512 << 10);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            long start = System.nanoTime();
            for (long sent = 0; sent < total; sent++) {
                long due = start + sent * SECOND / rate;
                if (due > System.nanoTime()) {
                    LockSupport.parkNanos(1_000_000);
                }
                var unused = producer.send(new ProducerRecord<>(
                        "in", ByteBuffer.allocate(ORDER_BYTES).putLong(due).array()));
            }
        }
    }

    private static Histogram receive(Broker broker, long warmUp, long total) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                broker.address,
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest");
        Histogram micros = new Histogram(3);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(List.of(new TopicPartition("out", 0)));
            long received = 0;
            while (received < total) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    if (received++ >= warmUp) {
                        micros.recordValue(Math.max(
                                        0,
                                        System.nanoTime()
                                                - ByteBuffer.wrap(record.value())
                                                        .getLong())
                                / 1000);
                    }
                }
            }
        }
        return micros;
    }
}
