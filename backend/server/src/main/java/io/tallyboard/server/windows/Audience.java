package io.tallyboard.server.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.websockets.next.CloseReason;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.query.Follower;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** This node's listeners to one window. The shards are asked, and each message encoded, once for all of them. */
final class Audience {
    static final CloseReason CHANGED = new CloseReason(1001, "the window was changed or deleted");

    private static final CloseReason FULL = new CloseReason(1013, "too many listeners; try again later");
    private static final int ROWS_PER_MESSAGE = 1_000;
    private static final int MAX_TURNS_WAITED = 20;

    private final long id;
    private final Follower follower;
    private final List<Listener> listeners = new ArrayList<>();

    /** Handshakes that have been answered. Their senders may already be causing results, which wait for them. */
    private int expected;

    private int turnsWaited;

    Audience(long id, Follower follower) {
        this.id = id;
        this.follower = follower;
    }

    void expect() {
        expected++;
    }

    void join(Listener listener) {
        listeners.add(listener);
        expected = Math.max(0, expected - 1);
    }

    void turnAway(Listener listener) {
        listener.close(FULL);
        expected = Math.max(0, expected - 1);
    }

    int size() {
        return listeners.size();
    }

    boolean isEmpty() {
        return listeners.isEmpty() && expected == 0;
    }

    /** Passes on what is new. {@code window} is what its name stands for now. */
    void takeTurn(@Nullable NamedWindow window) {
        if (expected > 0 && ++turnsWaited < MAX_TURNS_WAITED) {
            return;
        }
        if (turnsWaited >= MAX_TURNS_WAITED) {
            expected = 0;
        }
        turnsWaited = 0;
        for (Listener listener : listeners) {
            if (window == null || window.id() != id || !window.isVisibleTo(listener.role())) {
                listener.close(CHANGED);
            }
        }
        listeners.removeIf(Listener::isGone);
        if (window != null && !listeners.isEmpty()) {
            tell(follower.poll(window.definition()), new Columns(window.definition()));
        }
    }

    private void tell(Follower.News news, Columns columns) {
        if (news.gap()) {
            send(Map.of("results", List.of(), "gap", true));
        }
        List<Row> rows = news.rows();
        for (int first = 0; first < rows.size(); first += ROWS_PER_MESSAGE) {
            List<Row> part = rows.subList(first, Math.min(rows.size(), first + ROWS_PER_MESSAGE));
            send(Map.of("results", part.stream().map(columns::toMap).toList()));
        }
    }

    private void send(Map<String, Object> message) {
        String text = new String(Json.write(message), UTF_8);
        listeners.forEach(listener -> listener.send(text));
    }
}
