package io.tallyboard.server.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.websockets.next.CloseReason;
import io.quarkus.websockets.next.OpenConnections;
import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * An orderly stop: new requests are turned away, and those under way are answered. Quarkus's own goes on taking
 * requests, and waits in vain for each one that ever became a WebSocket.
 */
@Singleton
class Drain {
    private static final int PRIORITY = 450;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final CloseReason GOING_AWAY = new CloseReason(1001, "the server is stopping");

    private final OpenConnections sockets;
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile boolean stopping;

    Drain(OpenConnections sockets) {
        this.sockets = sockets;
    }

    void install(@Observes Filters filters) {
        filters.register(this::admit, PRIORITY);
    }

    /** It blocks. */
    void stop() {
        stopping = true;
        sockets.forEach(socket -> socket.close(GOING_AWAY).subscribe().with(closed -> {}, alreadyClosed -> {}));
        long began = System.nanoTime();
        do {
            LockSupport.parkNanos(POLL_NANOS);
        } while (underWay.get() > 0 && System.nanoTime() - began < PATIENCE_NANOS);
        Quarkus.asyncExit(0);
    }

    /** Counts before it looks, so that a stop cannot slip in between. */
    private void admit(RoutingContext context) {
        if (!context.request().path().startsWith("/ws/")) {
            underWay.incrementAndGet();
            context.addEndHandler(ended -> underWay.decrementAndGet());
        }
        if (stopping) {
            Problem.unavailable("The server is stopping.").sendTo(context);
        } else {
            context.next();
        }
    }
}
