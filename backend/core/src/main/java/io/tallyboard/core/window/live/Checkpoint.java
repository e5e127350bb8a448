package io.tallyboard.core.window.live;

import io.tallyboard.core.window.engine.Engine;
import java.util.List;

/**
 * Where a window stood when its results were last stored. The windows still open are not in it: a restart counts them
 * again from the log.
 *
 * @param position the first row of the log that it has not seen
 * @param catalogue a fingerprint of the categories that it used
 */
record Checkpoint(
        long position,
        long watermark,
        long longestSessionMillis,
        List<Dirt.Range> dirt,
        long lateCount,
        long skipped,
        long catalogue) {

    static Checkpoint beginning(long catalogue) {
        return new Checkpoint(0, Engine.DAWN, 0, List.of(), 0, 0, catalogue);
    }
}
