package io.tallyboard.server.windows;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.core.window.live.Progress;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import org.jboss.logging.Logger;

/** Gets fills and recounts done, from the leading node, by asking the shards for one step after another. */
@Singleton
class WindowWorker {
    private static final Logger LOG = Logger.getLogger(WindowWorker.class);
    private static final long IDLE_MILLIS = 200;
    private static final long STOP_MILLIS = 5_000;

    private final Shards shards;
    private final WindowRegistry registry;
    private final Clock clock;
    private final Thread thread = new Thread(this::run, "window-worker");

    WindowWorker(Shards shards, WindowRegistry registry, Clock clock) {
        this.shards = shards;
        this.registry = registry;
        this.clock = clock;
    }

    void start(@Observes StartupEvent event) {
        thread.setDaemon(true);
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        thread.interrupt();
        thread.join(STOP_MILLIS);
    }

    private void run() {
        try {
            while (true) {
                Thread.sleep(shards.leads() && !registry.all().isEmpty() && step() ? 0 : IDLE_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean step() {
        try {
            return shards.ask(new Progress(clock.millis())).stream().anyMatch(Progress.Answer::busy);
        } catch (Problem | StoreException unavailable) {
            LOG.debug("Windows wait for a shard; the node's status says why", unavailable);
        } catch (RuntimeException e) {
            LOG.error("Windows could not be brought up to date", e);
        }
        return false;
    }
}
