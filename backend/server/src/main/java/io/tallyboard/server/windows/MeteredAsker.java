package io.tallyboard.server.windows;

import io.tallyboard.core.shard.Question;
import io.tallyboard.core.window.live.Stretch;
import io.tallyboard.core.window.query.Asker;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Room;
import java.util.List;

/** Asks the shards for one reader, and claims room for the rows that they give before the reader unpacks them. */
record MeteredAsker(Shards shards, Room.Claim claim) implements Asker, AutoCloseable {
    /** Besides its texts: the row, its figures, and its places in the lists that sort and merge it. */
    private static final long HEAP_PER_ROW = 176;

    @Override
    public <A> List<A> ask(Question<A> question) {
        List<A> answers = shards.ask(question);
        long bytes = 0;
        for (A answer : answers) {
            if (answer instanceof Stretch.Answer stretch) {
                bytes += stretch.blocks().stream()
                        .mapToLong(MeteredAsker::heapOf)
                        .sum();
            }
        }
        if (bytes > 0) {
            claim.await(bytes);
        }
        return answers;
    }

    @Override
    public void close() {
        claim.close();
    }

    private static long heapOf(Block block) {
        return block.rows() * HEAP_PER_ROW + 2L * block.bytes().length;
    }
}
