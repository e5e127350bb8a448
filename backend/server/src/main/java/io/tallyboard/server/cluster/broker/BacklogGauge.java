package io.tallyboard.server.cluster.broker;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Measures the backlog from the broker's offsets, so it also sees a consumer that hangs, or one on another node.
 */
public final class BacklogGauge {
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final Duration PEEK = Duration.ofMillis(100);

    private final Admin admin;
    private final TopicNames names;
    private final Consumer<byte[], byte[]> peeker;
    private final Map<TopicPartition, PartitionWatch> watches = new HashMap<>();

    public BacklogGauge(Admin admin, KafkaOptions options) {
        this.admin = admin;
        this.names = options.names();
        Map<String, Object> config = options.consumerConfig();
        config.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 16 << 10);
        config.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 10);
        peeker = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** Throws if the broker does not answer. */
    public synchronized Backlog measure() throws ExecutionException, InterruptedException {
        // In this order, an event that passes from one topic to the next meanwhile is counted twice and not missed.
        Map<TopicPartition, OffsetAndMetadata> committed = committedOffsets();
        Map<TopicPartition, Long> ends = endOffsets();

        List<TopicPartition> standing = new ArrayList<>();
        ends.forEach((partition, end) -> {
            PartitionWatch watch = watchOf(partition);
            OffsetAndMetadata done = committed.get(partition);
            if (done != null && done.offset() > watch.position()) {
                watch.advanceTo(done.offset());
            } else if (watch.position() < end) {
                standing.add(partition);
            }
        });
        passOverMarkers(standing, ends);

        long nowMillis = System.nanoTime() / 1_000_000;
        return ends.entrySet().stream()
                .map(end -> watchOf(end.getKey()).backlog(end.getValue(), nowMillis))
                .reduce(Backlog.NONE, Backlog::plus);
    }

    /**
     * Transaction markers and aborted records take up offsets, and nobody commits past the last of them. Only reading
     * tells them from an order that is stuck.
     */
    private void passOverMarkers(List<TopicPartition> standing, Map<TopicPartition, Long> ends) {
        if (standing.isEmpty()) {
            return;
        }
        peeker.assign(standing);
        standing.forEach(partition -> peeker.seek(partition, watchOf(partition).position()));
        List<TopicPartition> unknown = new ArrayList<>(standing);
        for (int poll = 0; poll < 2 * standing.size() && !unknown.isEmpty(); poll++) {
            ConsumerRecords<byte[], byte[]> found = peeker.poll(PEEK);
            if (found.nextOffsets().isEmpty()) {
                break;
            }
            found.nextOffsets().forEach((partition, next) -> {
                List<ConsumerRecord<byte[], byte[]>> records = found.records(partition);
                watchOf(partition)
                        .advanceTo(
                                records.isEmpty()
                                        ? next.offset()
                                        : records.get(0).offset());
                if (!records.isEmpty() || next.offset() >= ends.getOrDefault(partition, 0L)) {
                    peeker.pause(List.of(partition));
                    unknown.remove(partition);
                }
            });
        }
        peeker.unsubscribe();
    }

    private PartitionWatch watchOf(TopicPartition partition) {
        return watches.computeIfAbsent(partition, unseen -> new PartitionWatch());
    }

    private Map<TopicPartition, OffsetAndMetadata> committedOffsets() throws ExecutionException, InterruptedException {
        var options = new ListConsumerGroupOffsetsOptions().timeoutMs(TIMEOUT_MILLIS);
        return admin.listConsumerGroupOffsets(names.cluster(), options)
                .partitionsToOffsetAndMetadata()
                .get();
    }

    /** The input topic may be given more partitions at any time. */
    private Map<TopicPartition, Long> endOffsets() throws ExecutionException, InterruptedException {
        List<String> topics = List.of(names.input(), names.byIdentity(), names.byUser());
        Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
        admin.describeTopics(topics, new DescribeTopicsOptions().timeoutMs(TIMEOUT_MILLIS))
                .allTopicNames()
                .get()
                .forEach((name, topic) -> topic.partitions()
                        .forEach(info -> latest.put(new TopicPartition(name, info.partition()), OffsetSpec.latest())));
        return admin
                .listOffsets(latest, new ListOffsetsOptions().timeoutMs(TIMEOUT_MILLIS))
                .all()
                .get()
                .entrySet()
                .stream()
                .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
    }
}
