package io.tallyboard.server.cluster;

import static java.util.Objects.requireNonNullElse;

import io.tallyboard.core.json.Json;
import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.cluster.broker.Topics;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.node.StartRefused;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the settings topic and agrees on the {@link Charter}. It runs before Quarkus starts, so that a node that is
 * refused never listens, and so uses Kafka's own clients.
 */
final class Joining implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaOptions options;
    private final Topics topics;
    private final SharedSettings settings;
    private final TopicPartition partition;
    private final Consumer<String, byte[]> consumer;

    Joining(KafkaOptions options, Topics topics, SharedSettings settings) {
        this.options = options;
        this.topics = topics;
        this.settings = settings;
        partition = new TopicPartition(topics.names().settings(), 0);
        Map<String, Object> config = options.consumerConfig();
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) POLL.toMillis());
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(partition));
    }

    /** Returns the cluster's charter, or throws {@link StartRefused} saying how the node disagrees with it. */
    Charter agree(Applicant node) throws ExecutionException, InterruptedException {
        catchUp();
        if (settings.charter() == null) {
            propose(charterOf(node, ZoneId.systemDefault(), ShopFile.DEFAULT_CURRENCY), List.of());
        }
        Charter cluster = charter();
        Charter own = charterOf(node, cluster.zone(), cluster.currency());
        refuseIfAny(cluster.lastingDifferences(own), "That cannot be changed");
        if (node.replacesSettings() && !cluster.changeableDifferences(own).isEmpty()) {
            propose(own, settings.charterKeys());
        }
        refuseIfAny(
                charter().changeableDifferences(own),
                "To change the cluster's, start one node with tallyboard.kafka-replace-settings=true");
        return charter();
    }

    @Override
    public void close() {
        consumer.close();
    }

    private Charter charter() {
        return Objects.requireNonNull(settings.charter());
    }

    private Charter charterOf(Applicant node, ZoneId otherwiseZone, String otherwiseCurrency) {
        return new Charter(
                requireNonNullElse(node.zone(), otherwiseZone),
                requireNonNullElse(node.currency(), otherwiseCurrency),
                topics.partitions(),
                Charter.digestsOf(node.tokens(), topics.id()));
    }

    private void refuseIfAny(List<String> differences, String advice) {
        if (!differences.isEmpty()) {
            throw new StartRefused("this node cannot join the cluster %s: %s. %s"
                    .formatted(topics.names().cluster(), String.join(", and ", differences), advice));
        }
    }

    private void propose(Charter charter, List<String> replacedKeys) throws ExecutionException, InterruptedException {
        try (Producer<String, byte[]> producer =
                new KafkaProducer<>(options.clientConfig(), new StringSerializer(), new ByteArraySerializer())) {
            producer.send(record(SharedSettings.CHARTERS + UUID.randomUUID(), Json.write(charter)))
                    .get();
            // The one in force goes last, so that no proposal that once lost comes into force meanwhile.
            for (int i = replacedKeys.size() - 1; i >= 0; i--) {
                producer.send(record(replacedKeys.get(i), null)).get();
            }
        }
        catchUp();
    }

    private ProducerRecord<String, byte[]> record(String key, byte @Nullable [] value) {
        return new ProducerRecord<>(partition.topic(), partition.partition(), key, value);
    }

    private void catchUp() {
        long end = consumer.endOffsets(List.of(partition)).getOrDefault(partition, 0L);
        while (consumer.position(partition) < end) {
            consumer.poll(POLL).forEach(settings::apply);
        }
    }
}
