package io.tallyboard.server.live;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.zjsonpatch.JsonDiff;
import org.jspecify.annotations.Nullable;

/** One state of the dashboard, encoded once for all its viewers: whole, and as a patch to the state before it. */
final class Frame {
    final long number;
    final ObjectNode dashboard;
    private final @Nullable String patch;
    private volatile @Nullable String whole;

    Frame(ObjectNode dashboard, @Nullable Frame before) {
        this.dashboard = dashboard;
        this.number = before == null ? 0 : before.number + 1;
        this.patch = before == null
                ? null
                : JsonDiff.asJson(before.dashboard, dashboard).toString();
    }

    /** The message for a viewer whose last frame was {@code shown}, or -1 for none. */
    String messageAfter(long shown, long seq) {
        if (patch != null && shown == number - 1) {
            return "{\"type\":\"patch\",\"seq\":" + seq + ",\"patch\":" + patch + "}";
        }
        if (whole == null) {
            whole = dashboard.toString();
        }
        return "{\"type\":\"snapshot\",\"seq\":" + seq + ",\"dashboard\":" + whole + "}";
    }
}
