package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.shard.Placement;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.cluster.broker.TopicNames;
import io.tallyboard.server.cluster.broker.Topics;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.apache.kafka.streams.state.HostInfo;
import org.jboss.logging.Logger;

/**
 * This node's part of the Kafka Streams application. Kafka decides which partitions that is.
 *
 * <pre>
 * input topic ─► read ─► by identity ─► index ─► by user ─► shard
 *                HTTP ─┘
 * </pre>
 */
public final class Pipeline implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Pipeline.class);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(20);

    /** What the stages need of the rest of the server. */
    public record Parts(EventRules rules, List<Projection.Factory> projections, LocalShards local, Clock clock) {}

    private final Topics topics;
    private final PartitionStores<HostedIndex> indexes;
    private final PartitionStores<HostedShard> shards;
    private final KafkaStreams streams;

    public Pipeline(KafkaOptions options, Topics topics, URI node, Path directory, Parts parts) {
        this.topics = topics;
        int count = topics.partitions();
        indexes = new PartitionStores<>(
                IndexStage.STORE, "", (number, events, derived) -> new HostedIndex(events, derived, count));
        shards = new PartitionStores<>(
                ShardStage.STORE,
                parts.rules().zone().getId(),
                (number, events, derived) -> new HostedShard(
                        new Placement(number, count), events, derived, parts.projections(), parts.clock()));
        streams = new KafkaStreams(topology(parts), StreamsSettings.of(options, topics, node, directory));
        streams.setGlobalStateRestoreListener(new OpenWhenRestored());
        streams.setUncaughtExceptionHandler(Pipeline::startAgain);
    }

    public void start() {
        streams.start();
    }

    /** Which node each shard was last given to. A shard that nobody has is left out. */
    public Map<Integer, HostInfo> owners() {
        Map<Integer, HostInfo> owners = new HashMap<>();
        if (streams.state().isRunningOrRebalancing()) {
            for (StreamsMetadata node : streams.metadataForAllStreamsClients()) {
                for (TopicPartition partition : node.topicPartitions()) {
                    if (partition.topic().equals(topics.names().byUser())) {
                        owners.put(partition.partition(), node.hostInfo());
                    }
                }
            }
        }
        return owners;
    }

    @Override
    public void close() {
        streams.close(CLOSE_TIMEOUT);
    }

    private Topology topology(Parts parts) {
        int count = topics.partitions();
        StreamsBuilder builder = new StreamsBuilder().addStateStore(indexes).addStateStore(shards);
        builder.stream(topics.names().input(), Consumed.with(Serdes.Integer(), Serdes.ByteArray()))
                .process(() -> new ReadStage(parts.rules(), count, parts.clock()), Named.as("read"))
                .repartition(toKeyedPartition(TopicNames.BY_IDENTITY))
                .process(() -> new IndexStage(count), Named.as("index"), IndexStage.STORE)
                .repartition(toKeyedPartition(TopicNames.BY_USER))
                .process(() -> new ShardStage(parts.local()), Named.as("shard"), ShardStage.STORE);
        return builder.build();
    }

    private Repartitioned<Integer, byte[]> toKeyedPartition(String name) {
        return Repartitioned.with(Serdes.Integer(), Serdes.ByteArray())
                .withName(name)
                .withNumberOfPartitions(topics.partitions())
                .withStreamPartitioner((topic, partition, parcel, count) -> Optional.of(Set.of(partition)));
    }

    /** The thread's partitions are restored from Kafka, so a fresh one also mends damaged local files. */
    private static StreamThreadExceptionResponse startAgain(Throwable failure) {
        LOG.error("Processing failed, and starts again from its last commit", failure);
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }

    /**
     * Replaying a long log takes a while. Here it is done on the restoring thread; on a processing thread it would hold up
     * other partitions until their transaction timed out.
     */
    private final class OpenWhenRestored implements StateRestoreListener {
        @Override
        public void onRestoreStart(TopicPartition changelog, String store, long from, long to) {}

        @Override
        public void onBatchRestored(TopicPartition changelog, String store, long offset, long records) {}

        @Override
        public void onRestoreEnd(TopicPartition changelog, String store, long records) {
            (store.equals(IndexStage.STORE) ? indexes : shards).open(changelog.partition());
        }
    }
}
