package io.tallyboard.server.cluster;

import io.tallyboard.server.cluster.broker.BacklogGauge;
import io.tallyboard.server.cluster.pipeline.LocalShards;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.web.Problem;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jboss.logging.Logger;

/** A node's rounds: it keeps the shards' time, and looks at the broker and at the other nodes. Each may block on its own. */
final class Watch implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(Watch.class);
    private static final int ROUNDS = 3;
    private static final long SECOND_MILLIS = 1_000;
    /** How late this node's viewers may learn of an order that another node counted. */
    private static final long PROGRESS_MILLIS = 200;

    private final ClusterShards shards;
    private final LocalShards local;
    private final BacklogGauge gauge;
    private final Condition condition;
    private final Consumer<Committed> onCommit;
    private final ScheduledExecutorService threads =
            Executors.newScheduledThreadPool(ROUNDS, work -> new Thread(work, "cluster-watch"));

    private List<Long> progress = List.of();

    Watch(
            ClusterShards shards,
            LocalShards local,
            BacklogGauge gauge,
            Condition condition,
            Consumer<Committed> onCommit) {
        this.shards = shards;
        this.local = local;
        this.gauge = gauge;
        this.condition = condition;
        this.onCommit = onCommit;
    }

    void start() {
        every(SECOND_MILLIS, local::tick);
        every(SECOND_MILLIS, this::lookAtBroker);
        every(PROGRESS_MILLIS, this::lookAtShards);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private void lookAtBroker() {
        try {
            condition.sawBacklog(gauge.measure());
        } catch (ExecutionException | KafkaException e) {
            if (!condition.isBrokerAway() && !threads.isShutdown()) {
                LOG.warn("Kafka cannot be reached: " + e.getMessage());
            }
            condition.lostBroker();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void lookAtShards() {
        try {
            List<Long> latest = shards.ask(new Progress());
            condition.sawShardTrouble(null);
            if (!latest.equals(progress)) {
                progress = latest;
                onCommit.accept(new Committed(List.of()));
            }
        } catch (Problem away) {
            condition.sawShardTrouble(away.getMessage());
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A round reports its own failure, and is never cancelled alone.
    private void every(long millis, Runnable round) {
        Runnable surviving = () -> {
            try {
                round.run();
            } catch (RuntimeException e) {
                LOG.error("The cluster's housekeeping failed, and will be tried again", e);
            }
        };
        threads.scheduleWithFixedDelay(surviving, 0, millis, TimeUnit.MILLISECONDS);
    }
}
