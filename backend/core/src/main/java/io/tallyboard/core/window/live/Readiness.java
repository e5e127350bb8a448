package io.tallyboard.core.window.live;

import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks whether a window reflects every event stored before {@code askedAt}, and has it take a step towards that. The
 * asker repeats it until the window does, or has stopped.
 */
public record Readiness(long id, long askedAt, long now, boolean listLate) implements Question<Readiness.Answer> {
    public record Answer(
            boolean ready,
            @Nullable String problem,
            long lateCount,
            long skipped,
            long longestSessionMillis,
            List<LateEvents.Late> late) {}

    @Override
    public Answer answer(Shard shard) {
        LiveWindows windows = shard.projection(LiveWindows.class);
        LiveWindow window = windows.prepare(id, askedAt, now);
        if (window == null) {
            return new Answer(false, windows.problems().get(id), 0, 0, 0, List.of());
        }
        boolean ready = window.isExactAt(askedAt, now);
        return new Answer(
                ready,
                null,
                window.lateCount(),
                window.skipped(),
                window.parts.reach().longestSessionMillis(),
                ready && listLate ? window.parts.store().late() : List.of());
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }
}
