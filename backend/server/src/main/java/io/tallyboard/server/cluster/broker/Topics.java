package io.tallyboard.server.cluster.broker;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MAX_MESSAGE_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.SEGMENT_BYTES_CONFIG;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * A cluster's topics, as they are on the broker.
 *
 * @param id differs when the topics are made anew under the same names
 * @param partitions how many indexes and shards there are, which never changes
 */
public record Topics(TopicNames names, String id, int partitions, int replication) {
    /** Hosted Kafka services commonly allow no more. */
    public static final int MAX_RECORD_BYTES = 8 << 20;

    private static final int USUAL_REPLICATION = 3;
    private static final int SMALL_SEGMENT_BYTES = 50 << 20;
    private static final int RETRY_MILLIS = 100;
    private static final int RETRIES = 300;

    /** Creates those that must be there before Kafka Streams starts. One that exists is left as it is. */
    public static Topics ensure(Admin admin, KafkaOptions options) throws ExecutionException, InterruptedException {
        TopicNames names = options.names();
        int brokers = admin.describeCluster().nodes().get().size();
        int replication = options.replication().orElse(Math.min(USUAL_REPLICATION, brokers));

        // The broker's clock gives the time of receipt, so a producer cannot set it.
        Map<String, String> input = Map.of(MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
        Map<String, String> settings = Map.of(CLEANUP_POLICY_CONFIG, "compact");
        // Streams deletes what it has processed, a segment at a time.
        Map<String, String> inTransit = Map.of(SEGMENT_BYTES_CONFIG, Integer.toString(SMALL_SEGMENT_BYTES));

        ensure(admin, topic(names.input(), options.partitions(), replication, input));
        ensure(admin, topic(names.settings(), 1, replication, settings));
        TopicDescription byIdentity =
                ensure(admin, topic(names.byIdentity(), options.partitions(), replication, inTransit));
        int partitions = byIdentity.partitions().size();
        ensure(admin, topic(names.byUser(), partitions, replication, inTransit));
        return new Topics(names, byIdentity.topicId().toString(), partitions, replication);
    }

    /** What every topic of ours is created with. Nothing expires, whatever the broker's defaults. */
    public static Map<String, String> commonConfig(int replication) {
        return Map.of(
                RETENTION_MS_CONFIG,
                "-1",
                RETENTION_BYTES_CONFIG,
                "-1",
                MAX_MESSAGE_BYTES_CONFIG,
                Integer.toString(MAX_RECORD_BYTES),
                MIN_IN_SYNC_REPLICAS_CONFIG,
                replication >= USUAL_REPLICATION ? "2" : "1");
    }

    private static NewTopic topic(String name, int partitions, int replication, Map<String, String> own) {
        Map<String, String> config = new HashMap<>(commonConfig(replication));
        config.put(CLEANUP_POLICY_CONFIG, "delete");
        config.putAll(own);
        return new NewTopic(name, partitions, (short) replication).configs(config);
    }

    /** It looks first, since a node may have the right to use a topic but not to create it. */
    private static TopicDescription ensure(Admin admin, NewTopic topic)
            throws ExecutionException, InterruptedException {
        for (int attempt = 0; ; attempt++) {
            try {
                Map<String, TopicDescription> found = admin.describeTopics(List.of(topic.name()))
                        .allTopicNames()
                        .get();
                return found.values().iterator().next();
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException) || attempt == RETRIES) {
                    throw e;
                }
            }
            if (attempt == 0) {
                create(admin, topic);
            } else {
                // A new topic takes a moment to reach every broker.
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private static void create(Admin admin, NewTopic topic) throws ExecutionException, InterruptedException {
        try {
            admin.createTopics(List.of(topic)).all().get();
        } catch (ExecutionException e) {
            // Nodes that start together all try.
            if (!(e.getCause() instanceof TopicExistsException)) {
                throw e;
            }
        }
    }
}
