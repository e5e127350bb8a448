package io.tallyboard.core.shard;

/** Which shard this is, counted from 0, and of how many. No two shards share a user. */
public record Placement(int number, int count) {
    public static final Placement ALONE = new Placement(0, 1);
}
