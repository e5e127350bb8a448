package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.definition.Definition;

/** One key's session: from its first event to its last one's gap. */
final class Session extends Tally {
    final int key;
    long start;
    long end;

    /** Whether a result with this start and end has been emitted. */
    boolean fired;

    /** The watermark of its timer. A timer with any other is stale. */
    long due;

    Session(Definition definition, int key, long start, long end) {
        super(definition);
        this.key = key;
        this.start = start;
        this.end = end;
    }
}
