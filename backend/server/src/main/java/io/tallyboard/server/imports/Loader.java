package io.tallyboard.server.imports;

import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.node.Recorder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Hands batches to a recorder, a few at a time: enough to keep it busy, too few to crowd out live orders. */
public final class Loader {
    private static final int IN_FLIGHT = 4;

    private final Recorder recorder;
    private final Refusals refusals;
    private final Deque<CompletableFuture<Receipt>> pending = new ArrayDeque<>();
    private long accepted;
    private long duplicates;

    /** What the recorder refuses is added to {@code refusals}. */
    public Loader(Recorder recorder, Refusals refusals) {
        this.recorder = recorder;
        this.refusals = refusals;
    }

    public void load(Submission batch) {
        if (batch.events().size() == 0) {
            return;
        }
        if (pending.size() == IN_FLIGHT) {
            awaitOldest();
        }
        pending.add(recorder.record(batch).toCompletableFuture());
    }

    /** Waits until all that was loaded is stored. */
    public void finish() {
        while (!pending.isEmpty()) {
            awaitOldest();
        }
    }

    public long accepted() {
        return accepted;
    }

    public long duplicates() {
        return duplicates;
    }

    private void awaitOldest() {
        Receipt receipt;
        try {
            receipt = pending.remove().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        accepted += receipt.accepted();
        duplicates += receipt.duplicates();
        receipt.rejected().forEach(refusals::add);
        refusals.countUnlisted(receipt.rejectedCount() - receipt.rejected().size());
    }
}
