package io.tallyboard.core.window.query;

import io.tallyboard.core.shard.Question;
import java.util.List;

/** The way to the shards. */
public interface Asker {
    /** One answer from each shard, in the order of their numbers. */
    <A> List<A> ask(Question<A> question);
}
