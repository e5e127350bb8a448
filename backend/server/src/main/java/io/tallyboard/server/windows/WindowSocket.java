package io.tallyboard.server.windows;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.quarkus.websockets.next.HandshakeRequest;
import io.quarkus.websockets.next.OnOpen;
import io.quarkus.websockets.next.WebSocket;
import io.quarkus.websockets.next.WebSocketConnection;
import io.smallrye.common.annotation.NonBlocking;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.web.Problem;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;

/** Where a window's results are heard as they fire. */
@WebSocket(path = "/ws/windows/{name}")
public class WindowSocket {
    private static final String PATH = "/ws/windows/";

    /** Lower than the access gate's, so that it runs after. */
    private static final int PRIORITY = 300;

    // The endpoint sees only the handshake, so what was checked is written over these headers of it.
    private static final String ROLE = "Tallyboard-Role";
    private static final String WINDOW_ID = "Tallyboard-Window";

    private final WindowRegistry registry;
    private final WindowFeed feed;

    WindowSocket(WindowRegistry registry, WindowFeed feed) {
        this.registry = registry;
        this.feed = feed;
    }

    void install(@Observes Filters filters) {
        filters.register(this::checkHandshake, PRIORITY);
    }

    @OnOpen
    @NonBlocking
    void open(WebSocketConnection connection) {
        HandshakeRequest handshake = connection.handshakeRequest();
        long id = Long.parseLong(handshake.header(WINDOW_ID));
        Listener listener = new Listener(connection, Role.valueOf(handshake.header(ROLE)));
        feed.join(new WindowFeed.Subject(connection.pathParam("name"), id), listener);
    }

    private void checkHandshake(RoutingContext context) {
        Role role = Role.of(context);
        if (role == null || !context.normalizedPath().startsWith(PATH)) {
            context.next();
            return;
        }
        try {
            String name =
                    QueryStringDecoder.decodeComponent(context.normalizedPath().substring(PATH.length()));
            NamedWindow window = registry.require(name, role);
            context.request().headers().set(ROLE, role.name()).set(WINDOW_ID, Long.toString(window.id()));
            context.request().pause();
            Future.fromCompletionStage(feed.expect(window), context.vertx().getOrCreateContext())
                    .onSuccess(expected -> context.next())
                    .onFailure(failure -> Problem.unavailable("The window cannot be reached now.")
                            .sendTo(context));
        } catch (Problem refusal) {
            refusal.sendTo(context);
        }
    }
}
