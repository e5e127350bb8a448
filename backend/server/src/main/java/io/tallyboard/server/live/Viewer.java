package io.tallyboard.server.live;

import io.quarkus.websockets.next.WebSocketConnection;
import org.jspecify.annotations.Nullable;

/**
 * One open socket. At most one message is on its way at a time. Frames that come meanwhile replace one another, so a slow
 * viewer skips to a snapshot of the newest and nothing queues.
 */
final class Viewer {
    private final WebSocketConnection connection;
    private long shown = -1;
    private long seq;
    private boolean sending;
    private @Nullable Frame waiting;

    Viewer(WebSocketConnection connection) {
        this.connection = connection;
    }

    void show(Frame frame) {
        String message;
        synchronized (this) {
            if (frame.number <= shown) {
                return;
            }
            if (sending) {
                waiting = frame;
                return;
            }
            sending = true;
            message = frame.messageAfter(shown, ++seq);
            shown = frame.number;
        }
        // A failed send means a closed socket, and the viewer is then removed.
        connection.sendText(message).subscribe().with(sent -> showWaiting(), closed -> {});
    }

    private void showWaiting() {
        Frame next;
        synchronized (this) {
            sending = false;
            next = waiting;
            waiting = null;
        }
        if (next != null) {
            show(next);
        }
    }
}
