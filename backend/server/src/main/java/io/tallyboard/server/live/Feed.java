package io.tallyboard.server.live;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.websockets.next.WebSocketConnection;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.dashboard.Dashboards;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Pushes the dashboard. A change on a quiet line goes out at once. After each push the feed rests in proportion to what
 * that push cost, so on a busy line changes are coalesced and viewers take a bounded share of the machine.
 */
@Singleton
class Feed {
    static final int MAX_VIEWERS = 10_000;
    static final int MAX_CHANNELS = 50;
    private static final long HEAP_PER_VIEWER = 8_000;

    private static final Logger LOG = Logger.getLogger(Feed.class);
    /** Time alone changes the figures: minutes settle, top tens drain, midnight passes. */
    private static final long HEARTBEAT_MILLIS = 1_000;

    private static final long MIN_REST_NANOS = 15_000_000;
    private static final long MAX_REST_NANOS = 1_000_000_000;
    private static final int REST_PER_WORK = 4;
    private static final long REST_NANOS_PER_VIEWER = 100_000;

    private final Dashboards dashboards;
    private final Latencies latencies;
    private final Clock clock;
    private final Thread thread = new Thread(this::run, "dashboard-feed");

    // Guarded by this object's lock.
    private final Map<@Nullable String, Channel> channels = new HashMap<>();
    private List<Receipt> unpushed = new ArrayList<>();
    private boolean changed;
    private volatile int viewerCount;

    Feed(Dashboards dashboards, Latencies latencies, Clock clock) {
        this.dashboards = dashboards;
        this.latencies = latencies;
        this.clock = clock;
    }

    void start(@Observes StartupEvent event, MeterRegistry registry, Room room) {
        room.setAside(() -> viewerCount * HEAP_PER_VIEWER);
        Gauge.builder("tallyboard.viewers", () -> viewerCount).register(registry);
        thread.setDaemon(true);
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) {
        thread.interrupt();
    }

    void onCommit(@Observes Committed commit) {
        latencies.stored(commit.receipts());
        synchronized (this) {
            if (!channels.isEmpty()) {
                unpushed.addAll(commit.receipts());
                wake();
            }
        }
    }

    /** Returns false if there is no room. The viewer's first message is the next frame, so it is never an old one. */
    synchronized boolean join(WebSocketConnection connection, @Nullable String category) {
        int categories = channels.size() - (channels.containsKey(null) ? 1 : 0);
        boolean newCategory = category != null && !channels.containsKey(category);
        if (viewerCount >= MAX_VIEWERS || (newCategory && categories >= MAX_CHANNELS)) {
            return false;
        }
        channels.computeIfAbsent(category, Channel::new).add(connection.id(), new Viewer(connection));
        countViewers();
        wake();
        return true;
    }

    synchronized void leave(WebSocketConnection connection) {
        channels.values().forEach(channel -> channel.remove(connection.id()));
        channels.values().removeIf(channel -> channel.size() == 0);
        countViewers();
    }

    private void countViewers() {
        viewerCount = channels.values().stream().mapToInt(Channel::size).sum();
    }

    private synchronized void wake() {
        changed = true;
        notifyAll();
    }

    private void run() {
        try {
            long lastWorkNanos = 0;
            while (true) {
                boolean forChange = awaitChange();
                long workNanos = push();
                // One slow push is a pause of the whole machine, which a long rest would only make worse.
                long restNanos =
                        Math.min(workNanos, lastWorkNanos) * REST_PER_WORK + viewerCount * REST_NANOS_PER_VIEWER;
                lastWorkNanos = workNanos;
                if (forChange) {
                    TimeUnit.NANOSECONDS.sleep(Math.max(MIN_REST_NANOS, Math.min(MAX_REST_NANOS, restNanos)));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns false if it is only time for a heartbeat. */
    @SuppressWarnings("WaitNotInLoop") // Waking early only sends a heartbeat early.
    private synchronized boolean awaitChange() throws InterruptedException {
        if (!changed) {
            wait(HEARTBEAT_MILLIS);
        }
        return changed;
    }

    /** Returns how long the frames took to make. */
    private long push() throws InterruptedException {
        List<Channel> watched;
        List<Receipt> included;
        synchronized (this) {
            changed = false;
            watched = List.copyOf(channels.values());
            watched.forEach(Channel::admitJoining);
            included = unpushed;
            unpushed = new ArrayList<>();
        }
        long start = System.nanoTime();
        watched.forEach(this::update);
        long workNanos = System.nanoTime() - start;
        for (Channel channel : watched) {
            channel.broadcast();
        }
        latencies.pushed(included);
        return workNanos;
    }

    private void update(Channel channel) {
        try {
            channel.update(dashboards, clock.millis());
        } catch (Problem unavailable) {
            channel.updateStatus(dashboards);
        } catch (RuntimeException e) {
            // Viewers get nothing, and so see that their figures are stale.
            LOG.error("The dashboard could not be made", e);
        }
    }
}
