package io.tallyboard.server.live;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.quarkus.websockets.next.CloseReason;
import io.quarkus.websockets.next.OnClose;
import io.quarkus.websockets.next.OnOpen;
import io.quarkus.websockets.next.WebSocket;
import io.quarkus.websockets.next.WebSocketConnection;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where viewers connect. They only listen. */
@WebSocket(path = "/ws/dashboard")
public class DashboardSocket {
    private static final CloseReason FULL = new CloseReason(1013, "too many viewers; try again later");

    private final Feed feed;

    DashboardSocket(Feed feed) {
        this.feed = feed;
    }

    @OnOpen
    Uni<Void> open(WebSocketConnection connection) {
        if (!feed.join(connection, categoryOf(connection))) {
            return connection.close(FULL);
        }
        // It may have closed before this ran.
        if (connection.isClosed()) {
            feed.leave(connection);
        }
        return Uni.createFrom().voidItem();
    }

    @OnClose
    @NonBlocking
    void close(WebSocketConnection connection) {
        feed.leave(connection);
    }

    private static @Nullable String categoryOf(WebSocketConnection connection) {
        String query = connection.handshakeRequest().query();
        List<String> values = new QueryStringDecoder(query == null ? "" : query, false)
                .parameters()
                .get("category");
        return values == null || values.get(0).isEmpty() ? null : values.get(0);
    }
}
