package io.tallyboard.server.launch;

import io.quarkus.runtime.Quarkus;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.websockets.next.CloseReason;
import io.quarkus.websockets.next.OpenConnections;
import io.tallyboard.server.web.Problem;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** An orderly stop. Quarkus waits until no request is under way, which never comes unless new ones are turned away. */
@Singleton
class Drain {
    private static final int PRIORITY = 450;
    private static final CloseReason GOING_AWAY = new CloseReason(1001, "the server is stopping");

    private final OpenConnections sockets;
    private volatile boolean stopping;

    Drain(OpenConnections sockets) {
        this.sockets = sockets;
    }

    void install(@Observes Filters filters) {
        filters.register(
                context -> {
                    if (stopping) {
                        Problem.unavailable("The server is stopping.").sendTo(context);
                    } else {
                        context.next();
                    }
                },
                PRIORITY);
    }

    void stop() {
        stopping = true;
        sockets.forEach(socket -> socket.close(GOING_AWAY).subscribe().with(closed -> {}, alreadyClosed -> {}));
        Quarkus.asyncExit(0);
    }
}
