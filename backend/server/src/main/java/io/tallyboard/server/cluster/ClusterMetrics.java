package io.tallyboard.server.cluster;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.server.node.Shards;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** The cluster's condition, for Prometheus. The backlog is the whole cluster's, so each node reports the same. */
@Singleton
class ClusterMetrics {
    void register(@Observes StartupEvent event, Shards shards, MeterRegistry registry) {
        if (shards instanceof ClusterShards cluster) {
            Condition condition = cluster.condition();
            Gauge.builder("tallyboard.kafka.reachable", () -> condition.isBrokerAway() ? 0 : 1)
                    .register(registry);
            Gauge.builder(
                            "tallyboard.kafka.lag.records",
                            () -> condition.backlog().records())
                    .register(registry);
            Gauge.builder(
                            "tallyboard.kafka.lag.seconds",
                            () -> condition.backlog().millis() / 1000.0)
                    .register(registry);
            Gauge.builder("tallyboard.shards.local", () -> cluster.here().size())
                    .register(registry);
            Gauge.builder("tallyboard.shards.reachable", () -> condition.allShardsAnswer() ? 1 : 0)
                    .register(registry);
        }
    }
}
