package io.tallyboard.server.node;

import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import java.util.concurrent.CompletionStage;

/** The way into the ledger. */
public interface Recorder {
    /**
     * Does not block. It completes once the events are durable, on a thread that must not be kept waiting, or fails with
     * a 503 problem. In a cluster that means Kafka has them, and the receipt counts every valid event as accepted.
     */
    CompletionStage<Receipt> record(Submission submission);
}
