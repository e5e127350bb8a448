package io.tallyboard.core.window.live;

import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives every window a step of the work that it has waiting, and asks how they stand. Asking again while a shard is
 * busy gets long work done, with the shard free for writes in between.
 */
public record Progress(long now) implements Question<Progress.Answer> {
    /** By window id. One that is neither running nor stopped is filling. */
    public record Answer(boolean busy, Set<Long> running, Map<Long, String> problems) {}

    @Override
    public Answer answer(Shard shard) {
        LiveWindows windows = shard.projection(LiveWindows.class);
        boolean busy = windows.work(now);
        Set<Long> running = windows.running().entrySet().stream()
                .filter(window -> !window.getValue().isFilling())
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return new Answer(busy, running, new HashMap<>(windows.problems()));
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }
}
