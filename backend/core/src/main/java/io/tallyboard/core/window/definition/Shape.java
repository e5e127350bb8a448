package io.tallyboard.core.window.definition;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Which events belong together. */
public sealed interface Shape {
    /** Tumbling windows are sliding ones whose slide is their size. */
    record Timed(
            long sizeMillis,
            long slideMillis,
            long offsetMillis,
            @Nullable ZoneId zone) implements Shape {}

    /** The gap is each event's own if there is a {@code gapField}, and {@code gapMillis} is then 0. */
    record Session(long gapMillis, @Nullable String gapField) implements Shape {}

    /** Every {@code slide} events of a key, its last {@code count}. */
    record Counted(long count, long slide) implements Shape {}
}
