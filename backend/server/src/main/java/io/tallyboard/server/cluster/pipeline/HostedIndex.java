package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Index;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.log.Log;
import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Store;
import java.util.List;

/** One partition of the index, over a log of its own from which it reads the events that come again. */
final class HostedIndex implements Hosted {
    /** A node may hold every partition, so each keeps less in memory than the index of a single machine: 8 MB. */
    private static final int RUN_LENGTH = 600_000;

    private final Log log;
    private final Index index;

    HostedIndex(Store events, Store derived, int partitions) {
        log = new Log(events);
        index = new Index(log, derived, RUN_LENGTH, partitions);
    }

    Receipt admit(Submission submission) {
        return index.admit(submission);
    }

    /** Returns the rows that were admitted. If it throws, Kafka Streams discards the partition and restores it. */
    List<Chunk> commit() {
        if (log.nextPosition() == log.head()) {
            return List.of();
        }
        List<Chunk> chunks = log.closeStage();
        log.commit(chunks, new Changes());
        log.releaseCommitted();
        index.sealIfDue();
        return chunks;
    }

    @Override
    public void close() {
        // What is not sealed is indexed again from the log.
    }
}
