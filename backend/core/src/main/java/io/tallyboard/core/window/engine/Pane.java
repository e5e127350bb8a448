package io.tallyboard.core.window.engine;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/** The cells of one span of time, by key. */
final class Pane {
    final Int2ObjectOpenHashMap<Cell> cells = new Int2ObjectOpenHashMap<>(2);
}
