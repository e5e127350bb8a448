package io.tallyboard.server.cluster.pipeline;

import static org.apache.kafka.streams.StreamsConfig.consumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.mainConsumerPrefix;
import static org.apache.kafka.streams.StreamsConfig.producerPrefix;
import static org.apache.kafka.streams.StreamsConfig.topicPrefix;

import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.cluster.broker.Topics;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.processor.WallclockTimestampExtractor;

/** How Kafka Streams is set up: defaults that a user may change, then what the results depend on. */
final class StreamsSettings {
    /** The system's grows with the traffic, where Kafka's default is small and fixed. */
    private static final int SYSTEM_SOCKET_BUFFER = -1;

    private StreamsSettings() {}

    static StreamsConfig of(KafkaOptions options, Topics topics, URI node, Path directory) {
        Map<String, Object> config = defaults(options, topics);
        config.putAll(options.clientConfig());

        config.put(StreamsConfig.APPLICATION_ID_CONFIG, topics.names().cluster());
        config.put(StreamsConfig.APPLICATION_SERVER_CONFIG, node.getHost() + ":" + node.getPort());
        config.put(StreamsConfig.STATE_DIR_CONFIG, directory.toString());
        config.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        config.put(StreamsConfig.DEFAULT_TIMESTAMP_EXTRACTOR_CLASS_CONFIG, WallclockTimestampExtractor.class);
        config.put(mainConsumerPrefix(ConsumerConfig.INTERCEPTOR_CLASSES_CONFIG), Bundler.class.getName());
        config.put(mainConsumerPrefix(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "earliest");
        config.put(producerPrefix(ProducerConfig.ACKS_CONFIG), "all");
        config.put(producerPrefix(ProducerConfig.MAX_REQUEST_SIZE_CONFIG), Topics.MAX_RECORD_BYTES);
        // A node that returns at its old address takes its partitions back at once; at a new one it is a new member.
        config.put(
                mainConsumerPrefix(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG),
                node.getAuthority().replaceAll("[^A-Za-z0-9.-]", "_"));
        return new StreamsConfig(config);
    }

    private static Map<String, Object> defaults(KafkaOptions options, Topics topics) {
        Map<String, Object> config = new HashMap<>();
        int cores = Runtime.getRuntime().availableProcessors();
        config.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, Math.min(cores, topics.partitions()));
        config.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, options.standbys());
        config.put(StreamsConfig.REPLICATION_FACTOR_CONFIG, topics.replication());
        Topics.commonConfig(topics.replication()).forEach((name, value) -> config.put(topicPrefix(name), value));

        config.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Pace.BEHIND_COMMIT_MILLIS);
        config.put(StreamsConfig.POLL_MS_CONFIG, 10);
        config.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
        // A commit sends all that lingers, so large batches cost no latency.
        config.put(ProducerConfig.LINGER_MS_CONFIG, 500);
        config.put(ProducerConfig.BATCH_SIZE_CONFIG, 512 << 10);
        config.put(producerPrefix(ProducerConfig.RETRY_BACKOFF_MS_CONFIG), 10);
        config.put(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, 4 << 20);
        config.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 16 << 20);
        config.put(ConsumerConfig.RECEIVE_BUFFER_CONFIG, SYSTEM_SOCKET_BUFFER);
        config.put(ProducerConfig.SEND_BUFFER_CONFIG, SYSTEM_SOCKET_BUFFER);
        config.put(mainConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), 10_000);
        config.put(consumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), 100);

        // How long a dead node's partitions, and what it had half written, hold up the others.
        config.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        config.put(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        config.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, 20_000);

        // A new node copies its share while the old owners carry on, and takes it over a minute later.
        config.put(StreamsConfig.MAX_WARMUP_REPLICAS_CONFIG, 2 * topics.partitions());
        config.put(StreamsConfig.PROBING_REBALANCE_INTERVAL_MS_CONFIG, 60_000);
        config.put(StreamsConfig.STATE_CLEANUP_DELAY_MS_CONFIG, 60_000);
        return config;
    }
}
