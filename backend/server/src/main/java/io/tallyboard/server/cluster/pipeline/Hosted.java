package io.tallyboard.server.cluster.pipeline;

/** What lives on a {@link PartitionStore} while its partition is worked on here: an index or a shard. */
interface Hosted {
    /** After this it no longer touches its stores. */
    void close();
}
