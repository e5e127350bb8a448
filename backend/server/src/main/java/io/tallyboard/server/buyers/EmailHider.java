package io.tallyboard.server.buyers;

import io.smallrye.mutiny.infrastructure.Infrastructure;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.node.Recorder;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Keeps the e-mail addresses in imported files out of the ledger. Of a live submission it reads one byte. */
public final class EmailHider implements Recorder {
    private final Recorder ledger;
    private final BuyerKey key;

    public EmailHider(Recorder ledger, BuyerKey key) {
        this.ledger = ledger;
        this.key = key;
    }

    @Override
    public CompletionStage<Receipt> record(Submission submission) {
        if (Source.of(submission) != Source.IMPORT || !hasEmail(submission.events())) {
            return ledger.record(submission);
        }
        return CompletableFuture.supplyAsync(
                        () -> key.pseudonyms().applyTo(submission), Infrastructure.getDefaultWorkerPool())
                .thenCompose(ledger::record);
    }

    private static boolean hasEmail(Batch events) {
        EventView event = new EventView();
        for (int row = 0; row < events.size(); row++) {
            if (Pseudonyms.replaces(event.moveTo(events, row))) {
                return true;
            }
        }
        return false;
    }
}
