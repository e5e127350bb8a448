package io.tallyboard.core.window.live;

import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.window.result.Block;
import java.util.List;

/**
 * Asks what a window has emitted lately.
 *
 * @param cursors for each shard, the cursor of its last answer; none to start from now
 */
public record Firings(long id, List<Long> cursors, long now) implements Question<Firings.Answer> {
    private static final long UNSTARTED = -1;

    /** With {@code gap}, more was emitted since the cursor than the shard remembers. */
    public record Answer(long cursor, boolean gap, List<Block> blocks) {}

    @Override
    public Answer answer(Shard shard) {
        long cursor =
                cursors.isEmpty() ? UNSTARTED : cursors.get(shard.placement().number());
        LiveWindow window = shard.projection(LiveWindows.class).prepare(id, Long.MIN_VALUE, now);
        if (window == null) {
            return new Answer(cursor, false, List.of());
        }
        RecentBlocks recent = window.parts.store().recent();
        if (!recent.hasAllSince(cursor)) {
            return new Answer(recent.next(), cursor != UNSTARTED, List.of());
        }
        return new Answer(recent.next(), false, recent.since(cursor));
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }
}
