package io.tallyboard.server.node;

import io.tallyboard.core.shard.Question;
import java.util.List;

/** All the shop's shards, wherever they are. Features read through this, and so work on one machine and on many. */
public interface Shards {
    /**
     * One answer from each shard, in the order of their numbers. It blocks. With a shard missing it throws a 503
     * problem: a smaller total is worse than none.
     */
    <A> List<A> ask(Question<A> question);

    /** True on exactly one node, which does the work that must be done once. */
    boolean leads();

    boolean isCluster();

    /** Must not block. */
    NodeStatus status();
}
