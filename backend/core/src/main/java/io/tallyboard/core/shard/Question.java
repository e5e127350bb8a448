package io.tallyboard.core.shard;

/**
 * A read. Each shard gives a partial answer, and the asker merges them before ranking anything. Both the question and
 * its answer are records that survive a trip through JSON, since the shard may be on another node.
 */
public interface Question<A> {
    /** Runs while the shard takes no writes, so it must be quick, and its answer must share nothing mutable. */
    A answer(Shard shard);

    Class<A> answerType();
}
