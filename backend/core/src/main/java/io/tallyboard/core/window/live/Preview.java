package io.tallyboard.core.window.live;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.shard.History;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.shard.TimeRange;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Outgrown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks what a definition makes of the events last stored. It keeps nothing. */
public record Preview(JsonNode definition, long now) implements Question<Preview.Answer> {
    public static final int EVENTS = 100_000;
    private static final Engine.Limits LIMITS = new Engine.Limits(LiveWindows.MAX_KEYS, 64L << 20);

    public record Answer(List<Block> blocks, @Nullable String problem) {}

    @Override
    public Answer answer(Shard shard) {
        Definition parsed = Definition.parse(definition);
        Engine engine = new Engine(parsed, shard.projection(LiveWindows.class).categoryByProduct(), LIMITS);
        History history = shard.history();
        try {
            long first = history.end() - EVENTS / shard.placement().count();
            history.scanPage(TimeRange.ALL, first, Long.MAX_VALUE, engine::add);
            engine.advance(parsed.timing().watermarkAt(now));
            engine.peek(Engine.DAWN, Engine.DUSK, engine.output());
            return new Answer(engine.output().takeAll(), null);
        } catch (Outgrown | ArithmeticException tooMuch) {
            return new Answer(List.of(), Outgrown.reasonOf(tooMuch));
        }
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }
}
