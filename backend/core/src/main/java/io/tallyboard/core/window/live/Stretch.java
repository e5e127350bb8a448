package io.tallyboard.core.window.live;

import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Output;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * Asks for the results of the windows that start in {@code [from, to)}, open ones included: about {@code rows} rows from
 * its start, or if {@code backwards} about so many windows from its end. They come packed, and are unpacked by the
 * asker, who holds up no writes.
 */
public record Stretch(long id, long from, long to, int rows, boolean backwards, long now)
        implements Question<Stretch.Answer> {

    /** Holds all that the shard has for starts in {@code [from, to)}, unless the window is not {@code running}. */
    public record Answer(boolean running, long from, long to, List<Block> blocks) {}

    @Override
    public Answer answer(Shard shard) {
        LiveWindow window = shard.projection(LiveWindows.class).prepare(id, Long.MIN_VALUE, now);
        Engine engine = window == null ? null : window.engine();
        if (window == null || engine == null) {
            return new Answer(false, from, to, List.of());
        }
        Definition definition = window.parts.definition();
        Grid buckets = Output.bucketsOf(definition);
        long first = buckets.startOf(from);
        long end = buckets.endOf(to - 1);

        Long2LongOpenHashMap weights = new Long2LongOpenHashMap();
        List<Block> blocks = readStored(window.parts, first, end, weights);
        long openWeight = definition.shape() instanceof Shape.Timed && !backwards ? engine.keyCount() : 1;
        engine.forEachUnfired(start -> {
            if (start >= first && start < end) {
                weights.addTo(buckets.startOf(start), openWeight);
            }
        });

        long cut = lastBucketNeeded(definition, weights);
        long coveredFrom = backwards && cut != Long.MIN_VALUE ? cut : first;
        long coveredTo = !backwards && cut != Long.MIN_VALUE ? buckets.endOf(cut) : end;
        blocks.removeIf(block -> block.bucket() < coveredFrom || block.bucket() >= coveredTo);
        Output open = new Output(definition, Long.MAX_VALUE);
        engine.peek(coveredFrom, coveredTo, open);
        blocks.addAll(open.takeAll());
        return new Answer(true, coveredFrom, coveredTo, blocks);
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }

    /** Whole buckets, until there is enough. */
    private List<Block> readStored(WindowParts parts, long first, long end, Long2LongOpenHashMap weights) {
        List<Block> blocks = new ArrayList<>();
        long[] total = {0};
        Predicate<Block> reader = block -> {
            boolean newBucket = !weights.containsKey(block.bucket());
            if (newBucket && total[0] >= rows) {
                return false;
            }
            weights.addTo(block.bucket(), block.rows());
            total[0] += countsBuckets(parts.definition()) ? (newBucket ? 1 : 0) : block.rows();
            return blocks.add(block);
        };
        if (backwards) {
            parts.store().scanBackwards(first, end, reader);
            Collections.reverse(blocks);
        } else {
            parts.store().scan(first, end, reader);
        }
        return blocks;
    }

    /** {@link Long#MIN_VALUE} if all of them together are not enough. */
    private long lastBucketNeeded(Definition definition, Long2LongOpenHashMap weights) {
        long[] sorted = weights.keySet().toLongArray();
        Arrays.sort(sorted);
        long total = 0;
        for (int i = 0; i < sorted.length; i++) {
            long bucket = sorted[backwards ? sorted.length - 1 - i : i];
            total += countsBuckets(definition) ? 1 : weights.get(bucket);
            if (total >= rows) {
                return bucket;
            }
        }
        return Long.MIN_VALUE;
    }

    /** Each session is a window of its own. Otherwise a window is a bucket. */
    private boolean countsBuckets(Definition definition) {
        return backwards && !(definition.shape() instanceof Shape.Session);
    }
}
