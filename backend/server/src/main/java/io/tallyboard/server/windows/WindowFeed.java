package io.tallyboard.server.windows;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.core.window.query.Follower;
import io.tallyboard.core.window.query.Unreadable;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Gives each window's {@link Audience} its turn. One thread does all that touches them. */
@Singleton
class WindowFeed {
    private static final Logger LOG = Logger.getLogger(WindowFeed.class);
    private static final int MAX_LISTENERS = 500;
    private static final long TURN_MILLIS = 100;
    private static final long STOP_SECONDS = 5;

    record Subject(String name, long id) {}

    private final WindowRegistry registry;
    private final MeteredAsker shards;
    private final Clock clock;
    private final Map<Subject, Audience> audiences = new HashMap<>();
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "window-feed"));

    WindowFeed(WindowRegistry registry, Shards shards, Room room, Clock clock) {
        this.registry = registry;
        this.shards = new MeteredAsker(shards, room.claim());
        this.clock = clock;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A turn logs its own failures.
    void start(@Observes StartupEvent event) {
        thread.scheduleWithFixedDelay(this::takeTurns, TURN_MILLIS, TURN_MILLIS, TimeUnit.MILLISECONDS);
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        thread.shutdown();
        thread.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    }

    /** Completes once nothing that the window emits from then on can pass a listener who is about to {@link #join}. */
    CompletableFuture<Void> expect(NamedWindow window) {
        Subject subject = new Subject(window.name(), window.id());
        return CompletableFuture.runAsync(
                () -> audiences
                        .computeIfAbsent(subject, unused -> follow(window))
                        .expect(),
                thread);
    }

    void join(Subject subject, Listener listener) {
        thread.execute(() -> {
            Audience audience = audiences.get(subject);
            if (audience == null) {
                listener.close(Audience.CHANGED);
            } else if (listenerCount() >= MAX_LISTENERS) {
                audience.turnAway(listener);
            } else {
                audience.join(listener);
            }
        });
    }

    private Audience follow(NamedWindow window) {
        Follower follower = new Follower(shards, clock, window.id());
        follower.poll(window.definition());
        return new Audience(window.id(), follower);
    }

    private int listenerCount() {
        return audiences.values().stream().mapToInt(Audience::size).sum();
    }

    private void takeTurns() {
        audiences.forEach((subject, audience) -> {
            try {
                audience.takeTurn(registry.find(subject.name()));
            } catch (Problem | StoreException | Unreadable unavailable) {
                LOG.debug("A window's listeners wait for a shard", unavailable);
            } catch (RuntimeException e) {
                LOG.error("A window's results could not be sent", e);
            } finally {
                shards.close();
            }
        });
        audiences.values().removeIf(Audience::isEmpty);
    }
}
