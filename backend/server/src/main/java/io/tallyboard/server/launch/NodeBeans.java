package io.tallyboard.server.launch;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.server.access.Tokens;
import io.tallyboard.server.buyers.BuyerKey;
import io.tallyboard.server.buyers.EmailHider;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RunningServer;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.node.StartRefused;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Clock;

/** Offers what was launched to the features, and starts the host before them and stops it after them. */
@Singleton
class NodeBeans {
    private static final int FIRST = 1;
    private static final int LAST = 10_000;

    private final Launch launch = Server.launch();

    void start(
            @Observes @Priority(FIRST) StartupEvent event,
            Instance<Projection.Factory> projections,
            Event<Committed> commits) {
        try {
            launch.host().start(projections.stream().toList(), commits::fire);
        } catch (StartRefused refused) {
            // Quarkus would answer any exception with a stack trace. Nothing is running yet that needs an orderly stop.
            System.err.println("tallyboard: " + refused.getMessage());
            Runtime.getRuntime().halt(1);
        }
    }

    void stop(@Observes @Priority(LAST) ShutdownEvent event) {
        launch.host().close();
        DataDirectory.delete(launch.data().root().resolve(RunningServer.NAME));
    }

    @Produces
    @Singleton
    Shards shards() {
        return launch.host().shards();
    }

    @Produces
    @Singleton
    Recorder recorder(BuyerKey key) {
        return new EmailHider(launch.host().recorder(), key);
    }

    @Produces
    @Singleton
    Settings settings() {
        return launch.host().settings();
    }

    @Produces
    @Singleton
    ShopProfile profile() {
        return launch.profile();
    }

    @Produces
    @Singleton
    Tokens tokens() {
        return launch.tokens();
    }

    @Produces
    @Singleton
    DataDirectory data() {
        return launch.data();
    }

    @Produces
    @Singleton
    Clock clock() {
        return launch.clock();
    }
}
