package io.tallyboard.core.window.live;

import java.util.Comparator;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The memory that a shard's windows have between them. Measuring a window is slow, so it is done only near the limit. */
record Allowance(long bytes, Map<Long, LiveWindow> windows) {
    /** Each window may hold this part of it in results that wait to be stored, so that 32 hold half. */
    static final int HELD_PART = 64;

    /** Windows may pass the limit unseen by this part of it, or full ones would be measured after every event. */
    private static final int TOLERATED_PART = 4;

    boolean mayBeExceeded() {
        return sum(LiveWindow::heapBytes) + sum(LiveWindow::unmeasuredBytes) - bytes > bytes / TOLERATED_PART
                || isExceeded();
    }

    /** As of when the windows were last measured. */
    boolean isExceeded() {
        return sum(LiveWindow::heapBytes) > bytes;
    }

    /** When memory is short, windows recount one at a time, so that those that fitted before a restart fit after it. */
    boolean letsAnotherRecount() {
        return sum(LiveWindow::heapBytes) + sum(LiveWindow::unmeasuredBytes) < bytes / 2
                || windows.values().stream().noneMatch(LiveWindow::isInRecount);
    }

    /** The id of the window that takes the most. */
    long largest() {
        return windows.entrySet().stream()
                .max(Map.Entry.comparingByValue(Comparator.comparingLong(LiveWindow::heapBytes)))
                .orElseThrow()
                .getKey();
    }

    String refusal() {
        return "the windows need more than %d MB of memory, and this one needs the most".formatted(bytes >> 20);
    }

    private long sum(ToLongFunction<LiveWindow> measure) {
        long sum = 0;
        for (LiveWindow window : windows.values()) {
            sum += measure.applyAsLong(window);
        }
        return sum;
    }
}
