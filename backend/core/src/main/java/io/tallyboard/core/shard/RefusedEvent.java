package io.tallyboard.core.shard;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A refusal as it is kept for the admin. */
public record RefusedEvent(
        Instant receivedAt, long line, @Nullable String orderId, String field, String message) {}
