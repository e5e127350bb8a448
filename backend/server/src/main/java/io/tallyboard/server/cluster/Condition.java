package io.tallyboard.server.cluster;

import io.tallyboard.server.cluster.broker.Backlog;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.web.Problem;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What this node last saw of the broker and the shards, and what that means. Any thread may use it. */
final class Condition {
    private static final long LAG_LIMIT_MILLIS = 10_000;
    static final String OUTDATED = "The cluster's zone or tokens have changed: restart this node with them.";
    static final String BROKER_AWAY = "Kafka cannot be reached.";

    private final BooleanSupplier charterStands;
    private volatile boolean brokerAway;
    private volatile Backlog backlog = Backlog.NONE;
    private volatile @Nullable String shardTrouble = "The shards are starting.";

    Condition(BooleanSupplier charterStands) {
        this.charterStands = charterStands;
    }

    void sawBacklog(Backlog seen) {
        backlog = seen;
        brokerAway = false;
    }

    void lostBroker() {
        brokerAway = true;
    }

    /** Null when all of them answered. */
    void sawShardTrouble(@Nullable String trouble) {
        shardTrouble = trouble;
    }

    Backlog backlog() {
        return backlog;
    }

    boolean isBrokerAway() {
        return brokerAway;
    }

    boolean allShardsAnswer() {
        return shardTrouble == null;
    }

    /** A node left behind by a change must not count by the old zone, nor serve whoever holds an old token. */
    boolean isOutdated() {
        return !charterStands.getAsBoolean();
    }

    void checkCharter() {
        if (isOutdated()) {
            throw Problem.unavailable(OUTDATED);
        }
    }

    /** The cause comes before its effects. */
    NodeStatus status() {
        if (isOutdated()) {
            return NodeStatus.degraded(OUTDATED);
        }
        if (brokerAway) {
            return NodeStatus.degraded(BROKER_AWAY);
        }
        String trouble = shardTrouble;
        if (trouble != null) {
            return NodeStatus.degraded(trouble);
        }
        long lagMillis = backlog.millis();
        return lagMillis < LAG_LIMIT_MILLIS
                ? NodeStatus.OK
                : NodeStatus.degraded("Counting is " + lagMillis / 1000 + " seconds behind Kafka.");
    }
}
