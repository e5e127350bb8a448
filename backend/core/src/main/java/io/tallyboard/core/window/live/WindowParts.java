package io.tallyboard.core.window.live;

import io.tallyboard.core.shard.History;
import io.tallyboard.core.window.definition.Definition;

/** What a live window shares with its recounts. */
record WindowParts(Definition definition, History history, WindowStore store, Reach reach, Recount.Pace pace) {}
