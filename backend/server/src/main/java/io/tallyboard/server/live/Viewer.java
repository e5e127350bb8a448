package io.tallyboard.server.live;

import io.quarkus.websockets.next.WebSocketConnection;
import io.smallrye.common.vertx.VertxContext;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import org.jspecify.annotations.Nullable;

/**
 * One open socket. At most one message is on its way at a time. Frames that come meanwhile replace one another, so a slow
 * viewer skips to a snapshot of the newest and nothing queues.
 */
final class Viewer {
    private final WebSocketConnection connection;
    private final Context eventLoop = VertxContext.getRootContext(Vertx.currentContext());
    private long shown = -1;
    private long seq;
    private boolean sending;
    private @Nullable Frame waiting;

    /** On the socket's event loop, as is everything else here. */
    Viewer(WebSocketConnection connection) {
        this.connection = connection;
    }

    Context eventLoop() {
        return eventLoop;
    }

    void show(Frame frame) {
        if (frame.number <= shown) {
            return;
        }
        if (sending) {
            waiting = frame;
            return;
        }
        String message = frame.messageAfter(shown, ++seq);
        sending = true;
        shown = frame.number;
        // A failed send means a closed socket, and the viewer is then removed.
        connection.sendText(message).subscribe().with(sent -> showWaiting(), closed -> {});
    }

    private void showWaiting() {
        Frame next = waiting;
        sending = false;
        waiting = null;
        if (next != null) {
            show(next);
        }
    }
}
