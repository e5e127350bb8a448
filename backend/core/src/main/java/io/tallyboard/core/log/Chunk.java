package io.tallyboard.core.log;

import io.tallyboard.core.event.Batch;

/** Neighbouring rows of the log, stored as one value. A row's position is how many rows the log holds before it. */
public record Chunk(long position, Batch rows) {
    /** The position after the last row. */
    public long end() {
        return position + rows.size();
    }

    boolean holds(long rowPosition) {
        return rowPosition >= position && rowPosition < end();
    }
}
