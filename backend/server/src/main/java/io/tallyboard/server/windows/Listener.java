package io.tallyboard.server.windows;

import io.quarkus.websockets.next.CloseReason;
import io.quarkus.websockets.next.WebSocketConnection;
import io.tallyboard.server.access.Role;
import java.util.concurrent.atomic.AtomicLong;

/** One socket that follows a window. Results cannot be skipped as snapshots can, so one that falls behind is closed. */
final class Listener {
    private static final long MAX_UNSENT_CHARACTERS = 32L << 20;
    private static final CloseReason TOO_SLOW = new CloseReason(1013, "too slow; read the results and connect again");

    private final WebSocketConnection connection;
    private final Role role;
    private final AtomicLong unsent = new AtomicLong();
    private boolean closing;

    Listener(WebSocketConnection connection, Role role) {
        this.connection = connection;
        this.role = role;
    }

    Role role() {
        return role;
    }

    boolean isGone() {
        return closing || connection.isClosed();
    }

    void send(String message) {
        if (unsent.addAndGet(message.length()) > MAX_UNSENT_CHARACTERS) {
            close(TOO_SLOW);
        } else if (!closing) {
            // A failed send means a closed socket, and the listener is then removed.
            connection.sendText(message).subscribe().with(sent -> unsent.addAndGet(-message.length()), closed -> {});
        }
    }

    void close(CloseReason reason) {
        if (!closing) {
            closing = true;
            connection.close(reason).subscribe().with(closed -> {}, alreadyClosed -> {});
        }
    }
}
