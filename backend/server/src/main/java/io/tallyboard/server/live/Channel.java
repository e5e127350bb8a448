package io.tallyboard.server.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.server.dashboard.Dashboards;
import io.vertx.core.Context;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** The viewers who watch the same dashboard: the whole shop's, or one category's. The feed's lock guards who is in. */
final class Channel {
    /** Those who came while a frame was being made. It may lack what they had just sent, so they wait for the next. */
    private final Map<String, Viewer> joining = new HashMap<>();

    private final Map<Context, Map<String, Viewer>> viewersByLoop = new ConcurrentHashMap<>();
    private final @Nullable String category;
    private @Nullable Frame latest;

    Channel(@Nullable String category) {
        this.category = category;
    }

    void add(String id, Viewer viewer) {
        joining.put(id, viewer);
    }

    void admitJoining() {
        joining.forEach((id, viewer) -> viewersByLoop
                .computeIfAbsent(viewer.eventLoop(), loop -> new ConcurrentHashMap<>())
                .put(id, viewer));
        joining.clear();
    }

    void remove(String id) {
        joining.remove(id);
        viewersByLoop.values().forEach(viewers -> viewers.remove(id));
    }

    int size() {
        return joining.size()
                + viewersByLoop.values().stream().mapToInt(Map::size).sum();
    }

    /** Works out the next frame. */
    void update(Dashboards dashboards, long now) {
        latest = new Frame(dashboards.at(now, category), latest);
    }

    /** When there are no new figures to be had, the old ones go out again with their old time and the reason. */
    void updateStatus(Dashboards dashboards) {
        if (latest != null) {
            ObjectNode old = latest.dashboard.deepCopy();
            latest = new Frame(dashboards.withStatus(old), latest);
        }
    }

    /** Each event loop gets one task for all its viewers. Returns when the messages are with the network, or queued. */
    void broadcast() throws InterruptedException {
        Frame frame = latest;
        if (frame == null) {
            return;
        }
        CountDownLatch loopsLeft = new CountDownLatch(viewersByLoop.size());
        viewersByLoop.forEach((loop, viewers) -> loop.runOnContext(ignored -> {
            try {
                viewers.values().forEach(viewer -> viewer.show(frame));
            } finally {
                loopsLeft.countDown();
            }
        }));
        loopsLeft.await();
    }
}
