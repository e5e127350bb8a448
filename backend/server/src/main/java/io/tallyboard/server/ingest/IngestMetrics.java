package io.tallyboard.server.ingest;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.node.Committed;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** What this node has taken in since it started, for Prometheus. */
@Startup
@Singleton
class IngestMetrics {
    private final Counter accepted;
    private final Counter duplicates;
    private final Counter rejected;

    IngestMetrics(MeterRegistry registry, Admission admission) {
        accepted = registry.counter("tallyboard.events", "outcome", "accepted");
        duplicates = registry.counter("tallyboard.events", "outcome", "duplicate");
        rejected = registry.counter("tallyboard.events", "outcome", "rejected");
        Gauge.builder("tallyboard.ingest.in.flight", admission::bytesInFlight)
                .baseUnit("bytes")
                .register(registry);
    }

    void count(@Observes Committed commit) {
        for (Receipt receipt : commit.receipts()) {
            accepted.increment(receipt.accepted());
            duplicates.increment(receipt.duplicates());
            rejected.increment(receipt.rejectedCount());
        }
    }
}
