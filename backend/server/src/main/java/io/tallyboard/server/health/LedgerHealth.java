package io.tallyboard.server.health;

import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.node.Shards;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Ready means that events sent now will be counted. When they will not, the answer says why. */
@Readiness
@Singleton
class LedgerHealth implements HealthCheck {
    private final Shards shards;

    LedgerHealth(Shards shards) {
        this.shards = shards;
    }

    @Override
    public HealthCheckResponse call() {
        NodeStatus status = shards.status();
        String reason = status.reason();
        if (reason == null) {
            return HealthCheckResponse.up("ledger");
        }
        return HealthCheckResponse.named("ledger")
                .down()
                .withData("reason", reason)
                .build();
    }
}
