package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.definition.Definition;

/** One key's tally in one pane. */
final class Cell extends Tally {
    final long paneStart;

    Cell(Definition definition, long paneStart) {
        super(definition);
        this.paneStart = paneStart;
    }
}
