package io.tallyboard.server.ledger;

import io.tallyboard.core.day.DayQuota;
import io.tallyboard.core.day.Footprint;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.node.Committed;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Takes groups through the ledger's three steps: admit, store, apply. Under load a second thread stores one group while
 * the writer applies the one before it and admits the one after, so that nobody idles during a sync. Only the writer
 * calls this class.
 */
final class Commits {
    private record UnderWay(Ledger ledger, Group group, Ledger.Write write, CompletableFuture<Void> stored) {}

    private final Footprint dayLimit;
    private final Executor syncer = Executors.newSingleThreadExecutor(Commits::syncThread);
    private final Deque<UnderWay> underWay = new ArrayDeque<>();
    private final Consumer<Committed> onCommit;

    Commits(Footprint dayLimit, Consumer<Committed> onCommit) {
        this.dayLimit = dayLimit;
        this.onCommit = onCommit;
    }

    boolean isIdle() {
        return underWay.isEmpty();
    }

    /** Answers all groups before this one. With {@code overlap}, this one is left to the next call. */
    void write(Ledger ledger, Group group, boolean overlap) {
        if (isIdle()) {
            ledger.tidyIndex();
        }
        List<Submission> submissions = group.submissions();
        Ledger.Write write = ledger.admit(
                submissions, new DayQuota(ledger.shard(), submissions, dayLimit, unapplied(), this::finish));
        // Chained, so that a group is never stored after one that failed: it was judged as if that one counted.
        Executor thread = overlap || !isIdle() ? syncer : Runnable::run;
        underWay.add(new UnderWay(ledger, group, write, lastStored().thenRunAsync(() -> ledger.store(write), thread)));
        while (underWay.size() > (overlap ? 1 : 0)) {
            answerOldest();
        }
    }

    /** Answers every group. If one cannot be stored, it fails that and the later ones, and throws. */
    void finish() {
        while (!isIdle()) {
            answerOldest();
        }
    }

    /** Fails every group, once the other thread has let go of the ledger. */
    void abandon(StoreException failure) {
        lastStored().exceptionally(ignored -> null).join();
        underWay.forEach(commit -> commit.group().fail(failure));
        underWay.clear();
    }

    private void answerOldest() {
        UnderWay oldest = underWay.getFirst();
        try {
            oldest.stored().join();
        } catch (CompletionException e) {
            if (!(e.getCause() instanceof StoreException failure)) {
                throw e;
            }
            abandon(failure);
            throw failure;
        }
        oldest.ledger().apply(oldest.write());
        underWay.removeFirst();
        onCommit.accept(new Committed(oldest.write().receipts()));
        oldest.group().answer(oldest.write().receipts());
    }

    private CompletableFuture<Void> lastStored() {
        return isIdle()
                ? CompletableFuture.completedFuture(null)
                : underWay.getLast().stored();
    }

    private List<Submission> unapplied() {
        return underWay.stream()
                .flatMap(commit -> commit.group().submissions().stream())
                .toList();
    }

    private static Thread syncThread(Runnable work) {
        Thread thread = new Thread(work, "ledger-sync");
        thread.setDaemon(true);
        return thread;
    }
}
