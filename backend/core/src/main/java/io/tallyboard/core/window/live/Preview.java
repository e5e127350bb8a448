package io.tallyboard.core.window.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Outgrown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for the newest windows that start before {@code horizon}, as a definition makes them of the newest events. */
public record Preview(JsonNode definition, long horizon, long now) implements Question<Preview.Answer> {
    public static final int EVENTS = 100_000;
    public static final int WINDOWS = 30;
    private static final int MAX_ROWS = 250_000;
    private static final Engine.Limits LIMITS =
            new Engine.Limits(LiveWindows.MAX_KEYS, HeapShares.OF_THIS_PROCESS.trial());

    /** It has all of the shard's rows that start at {@code from} or later. */
    public record Answer(
            long from, List<Block> blocks, @Nullable String problem) {}

    @Override
    public Answer answer(Shard shard) {
        Definition parsed = Definition.parse(definition);
        Engine engine = new Engine(parsed, shard.projection(LiveWindows.class).categoryByProduct(), LIMITS);
        try {
            NewestEvents.scan(shard.history(), EVENTS / shard.placement().count(), engine::add);
            engine.advance(parsed.timing().watermarkAt(now));
            engine.peek(Engine.DAWN, horizon, engine.output());
            return newest(
                    engine.output().takeAll(), MAX_ROWS / shard.placement().count());
        } catch (Outgrown | ArithmeticException tooMuch) {
            return new Answer(Engine.DAWN, List.of(), Outgrown.reasonOf(tooMuch));
        }
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }

    /** There is one block for each bucket, and a bucket has one window or more. */
    private Answer newest(List<Block> blocks, long maxRows) {
        List<Block> begun =
                blocks.stream().filter(block -> block.bucket() < horizon).toList();
        int first = begun.size();
        long rows = 0;
        while (first > 0
                && begun.size() - first < WINDOWS
                && rows + begun.get(first - 1).rows() <= maxRows) {
            rows += begun.get(--first).rows();
        }
        if (first == 0) {
            return new Answer(Engine.DAWN, begun, null);
        }
        if (rows == 0) {
            throw new Outgrown("its newest window has too many keys to show");
        }
        return new Answer(begun.get(first).bucket(), List.copyOf(begun.subList(first, begun.size())), null);
    }
}
