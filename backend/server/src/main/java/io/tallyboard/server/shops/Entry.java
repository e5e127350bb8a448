package io.tallyboard.server.shops;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A delivery and what became of it, as the admin sees it. */
public record Entry(
        String id,
        String shop,
        @Nullable String topic,
        Instant receivedAt,
        @Nullable String orderId,
        Outcome outcome,
        @Nullable String detail) {

    static final Comparator<Entry> NEWEST_FIRST =
            Comparator.comparing(Entry::receivedAt).thenComparing(Entry::id).reversed();

    public enum Outcome {
        COUNTED,
        /** A cluster has it, and will count it unless it is a duplicate. */
        QUEUED,
        DUPLICATE,
        IGNORED,
        FAILED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
