package io.tallyboard.server.cluster;

import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;

/** Asks how many rows a shard's log holds. */
record Progress() implements Question<Long> {
    @Override
    public Long answer(Shard shard) {
        return shard.history().end();
    }

    @Override
    public Class<Long> answerType() {
        return Long.class;
    }
}
