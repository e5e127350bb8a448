package io.tallyboard.core.window.engine;

import java.util.function.LongConsumer;

/** One kind of window. It holds aggregates, never events, and knows time only from the watermarks it is handed. */
interface Operator {
    /** Takes a sample under the watermark as it stands. Windows that have fired and take it fire again. */
    Verdict add(Sample sample);

    /** Moves the watermark forward: fires the windows it closes, and frees those that expire. */
    void advance(long watermark);

    /** A sample before this time is late whatever its key and user, and changes nothing. */
    long lateBefore();

    /** A watermark before which {@link #advance} would fire nothing. */
    long nextDue();

    /** Emits the figures so far of the windows that start in {@code [from, to)} and have yet to fire. */
    void peek(long from, long to, Emitter reader);

    /** Gives the start of each window that {@link #peek} would emit, perhaps several times. */
    void forEachUnfired(LongConsumer starts);

    void countInto(Census census);
}
