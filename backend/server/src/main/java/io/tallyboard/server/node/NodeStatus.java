package io.tallyboard.server.node;

import org.jspecify.annotations.Nullable;

/** Whether events are being taken in and counted, and if not, why. Health and the wall both show it. */
public record NodeStatus(String state, @Nullable String reason) {
    public static final NodeStatus OK = new NodeStatus("ok", null);

    /** Anyone may read the reason, so it names no path, address or id. */
    public static NodeStatus degraded(String reason) {
        return new NodeStatus("degraded", reason);
    }
}
