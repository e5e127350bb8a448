package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Summary;

/** Receives results. The summary is live state, to be read before returning. */
interface Emitter {
    void emit(Row.Kind kind, long start, long end, int key, Summary summary);
}
