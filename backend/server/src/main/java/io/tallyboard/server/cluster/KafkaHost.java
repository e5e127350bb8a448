package io.tallyboard.server.cluster;

import io.tallyboard.core.shard.Projection;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.cluster.broker.BacklogGauge;
import io.tallyboard.server.cluster.broker.Channels;
import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.cluster.broker.Topics;
import io.tallyboard.server.cluster.pipeline.LocalShards;
import io.tallyboard.server.cluster.pipeline.Pipeline;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.node.Host;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.node.StartRefused;
import jakarta.enterprise.inject.spi.CDI;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The ledger on many machines: this node's part in a cluster whose truth is in Kafka. */
public final class KafkaHost implements Host {
    private final KafkaOptions options;
    private final Admin admin;
    private final Topics topics;
    private final SharedSettings settings;
    private final ShopProfile profile;
    private final URI url;
    private final Path directory;
    private final Clock clock;

    private final LocalShards local = new LocalShards();
    private final Condition condition;
    private final ClusterShards shards;
    private final KafkaRecorder recorder;
    private @Nullable Pipeline pipeline;
    private @Nullable Watch watch;

    /** Creates the topics if need be and checks the node against the cluster. Throws {@link StartRefused} if it cannot join. */
    public static KafkaHost join(
            KafkaOptions options, Applicant node, Map<String, BigDecimal> rates, DataDirectory data, Clock clock) {
        try {
            return new KafkaHost(options, node, rates, data, clock);
        } catch (ExecutionException | KafkaException e) {
            throw new StartRefused("cannot use Kafka at " + options.hosts() + ": " + reasonOf(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartRefused("interrupted while waiting for Kafka");
        }
    }

    private KafkaHost(
            KafkaOptions options, Applicant node, Map<String, BigDecimal> rates, DataDirectory data, Clock clock)
            throws ExecutionException, InterruptedException {
        this.options = options;
        this.url = node.url();
        this.clock = clock;
        admin = Admin.create(options.clientConfig());
        topics = Topics.ensure(admin, options);
        settings = new SharedSettings(options);
        Charter charter;
        try (Joining joining = new Joining(options, topics, settings)) {
            charter = joining.agree(node);
        }
        profile = new ShopProfile(charter.zone(), charter.currency(), rates, true);
        // What a node kept for topics that have since been made anew must not be taken for theirs.
        directory = data.folder("kafka").resolve(topics.id());
        RocksStore.loadLibrary(data.folder("native"));

        condition = new Condition(() -> charter.equals(settings.charter()));
        Peers peers = new Peers(url, node.tokens().of(Role.ADMIN));
        shards = new ClusterShards(topics.partitions(), local, peers, settings, condition);
        recorder = new KafkaRecorder(topics, condition);
    }

    public ShopProfile profile() {
        return profile;
    }

    @Override
    public void start(List<Projection.Factory> projections, Consumer<Committed> onCommit) {
        Channels channels = CDI.current().select(Channels.class).get();
        settings.follow(channels);
        recorder.sendThrough(channels.producer("orders", options, "none"));

        local.reportTo(onCommit);
        pipeline = new Pipeline(
                options, topics, url, directory, new Pipeline.Parts(profile.rules(), projections, local, clock));
        BacklogGauge gauge = new BacklogGauge(admin, options);
        shards.connect(pipeline, gauge);
        pipeline.start();
        watch = new Watch(shards, local, gauge, condition, onCommit);
        watch.start();
    }

    @Override
    public Shards shards() {
        return shards;
    }

    @Override
    public Recorder recorder() {
        return recorder;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public void close() {
        if (watch != null) {
            watch.close();
        }
        if (pipeline != null) {
            pipeline.close();
        }
        shards.close();
        settings.close();
        admin.close(Duration.ZERO);
    }

    private static String reasonOf(Throwable failure) {
        if (failure.getCause() != null) {
            return reasonOf(failure.getCause());
        }
        return failure instanceof TimeoutException
                ? "no broker answered. Check the address, and the TLS and SASL settings"
                : String.valueOf(failure.getMessage());
    }
}
