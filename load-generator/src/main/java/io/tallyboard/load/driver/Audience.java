package io.tallyboard.load.driver;

import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.driver.Report.Viewers;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/**
 * The viewers of a run. All of them receive every message, but only a few, spread from the first to connect to the
 * last, read them and time the orders: parsing for thousands would cost more than the server spends on sending.
 */
final class Audience {
    /** A batch is on a screen once that shows {@code ordersSoFar} new orders. */
    record Mark(long ordersSoFar, long dueNanos, int timedOrders) {}

    private static final int MOST_TIMED = 4;
    private static final int CONNECTING_AT_ONCE = 32;
    private static final int CONNECT_SECONDS = 30;
    private static final int LARGEST_MESSAGE_BYTES = 16 << 20;

    private final int size;
    private final WebSocketClient client;
    private final WebSocketConnectOptions handshake;
    private final Timings timings;
    private final List<TimedViewer> timed = new CopyOnWriteArrayList<>();
    private final LongAdder messages = new LongAdder();
    private final AtomicInteger dropped = new AtomicInteger();
    private final List<Future<Void>> firstSnapshots = new ArrayList<>();
    private int joined;

    Audience(Vertx vertx, ServerApi server, int size, Timings timings) {
        this.size = size;
        this.timings = timings;
        this.client = vertx.createWebSocketClient(new WebSocketClientOptions()
                .setMaxConnections(Math.max(1, size))
                .setClosingTimeout(0)
                .setMaxFrameSize(LARGEST_MESSAGE_BYTES)
                .setMaxMessageSize(LARGEST_MESSAGE_BYTES));
        this.handshake = new WebSocketConnectOptions();
        handshake.setAllowOriginHeader(false);
        handshake.setAbsoluteURI(server.address("/ws/dashboard").toString().replaceFirst("^http", "ws"));
        handshake.putHeader("Authorization", server.authorization());
    }

    /** Completes when every viewer has had its first snapshot. Call it on an event loop, which the viewers then use. */
    Future<Void> connect() {
        List<Future<Void>> lanes = new ArrayList<>();
        for (int i = 0; i < CONNECTING_AT_ONCE; i++) {
            Promise<Void> lane = Promise.promise();
            lanes.add(lane.future());
            connectNext(lane);
        }
        return Future.all(lanes)
                .compose(connected -> Future.all(firstSnapshots))
                .mapEmpty();
    }

    void expect(Mark mark) {
        for (TimedViewer viewer : timed) {
            viewer.awaited.add(mark);
        }
    }

    boolean hasSeenAll() {
        return timed.stream().allMatch(viewer -> viewer.awaited.isEmpty());
    }

    Viewers outcome() {
        return new Viewers(size, messages.sum(), dropped.get(), hasSeenAll() && dropped.get() == 0);
    }

    private void connectNext(Promise<Void> lane) {
        if (joined == size) {
            lane.complete();
            return;
        }
        int index = joined++;
        // Not the handshake's own time-out, which goes on running and would close the open socket.
        client.connect(handshake)
                .timeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                .onSuccess(socket -> {
                    firstSnapshots.add(watch(socket, index));
                    connectNext(lane);
                })
                .onFailure(e -> lane.fail(new IOException("viewer " + (index + 1) + " could not connect: " + e, e)));
    }

    private Future<Void> watch(WebSocket socket, int index) {
        Promise<Void> ready = Promise.promise();
        TimedViewer viewer = new TimedViewer();
        if (isTimed(index)) {
            timed.add(viewer);
            socket.textMessageHandler(text -> viewer.onMessage(text, socket));
        }
        socket.frameHandler(frame -> {
            if (frame.isFinal() && (frame.isText() || frame.isContinuation())) {
                messages.increment();
                ready.tryComplete();
            }
        });
        // A broken connection also closes, and is counted there.
        socket.exceptionHandler(ready::tryFail);
        socket.closeHandler(closed -> {
            dropped.incrementAndGet();
            timed.remove(viewer);
            ready.tryFail(
                    new IOException("the server turned viewer " + (index + 1) + " away: " + socket.closeReason()));
        });
        return ready.future();
    }

    private boolean isTimed(int index) {
        int stride = Math.max(1, (size + MOST_TIMED - 3) / (MOST_TIMED - 1));
        return index % stride == 0 || index == size - 1;
    }

    private final class TimedViewer {
        private final Screen screen = new Screen();
        private final Queue<Mark> awaited = new ConcurrentLinkedQueue<>();

        void onMessage(String text, WebSocket socket) {
            long arrivedNanos = System.nanoTime();
            try {
                long shown = screen.show(text);
                while (!awaited.isEmpty() && awaited.element().ordersSoFar() <= shown) {
                    Mark mark = awaited.remove();
                    timings.record(mark.dueNanos(), arrivedNanos, mark.timedOrders());
                }
            } catch (IOException unreadable) {
                socket.close();
            }
        }
    }
}
