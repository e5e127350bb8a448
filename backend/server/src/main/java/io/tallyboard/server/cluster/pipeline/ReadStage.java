package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Submission;
import java.time.Clock;

/** Reads what other systems put on the input topic, and sends it to the indexes. */
final class ReadStage extends Stage {
    private final EventRules rules;
    private final int partitions;
    private final Clock clock;

    ReadStage(EventRules rules, int partitions, Clock clock) {
        this.rules = rules;
        this.partitions = partitions;
        this.clock = clock;
    }

    @Override
    void take(Bundle bundle) {
        new RecordReader(bundle, rules, clock.millis(), this::send).readAll();
    }

    private void send(Submission submission, long lastOffset) {
        Sorter.byIdentity(submission, partitions, this::forward, refusal -> placed(refusal, lastOffset));
    }

    /** Nobody is waiting for an answer, so the refusal has to say where to find the record. */
    private Refusal placed(Refusal refusal, long offset) {
        String message = "%s (partition %d, offset %d)".formatted(refusal.message(), partition(), offset);
        return new Refusal(refusal.line(), refusal.orderId(), refusal.field(), message);
    }
}
