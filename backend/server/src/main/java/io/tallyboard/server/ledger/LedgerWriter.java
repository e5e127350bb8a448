package io.tallyboard.server.ledger;

import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.node.NodeStatus;
import io.tallyboard.server.web.Problem;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;

/**
 * The one thread that writes the ledger. It takes all that is waiting, so that many requests share one sync. Its queue
 * has no bound of its own: ingest admits only so many bytes at a time.
 */
final class LedgerWriter {
    private static final Logger LOG = Logger.getLogger(LedgerWriter.class);
    private static final int MAX_EVENTS_PER_SYNC = 50_000;
    private static final long IDLE_TICK_MILLIS = 100;

    private record Waiting(Submission submission, CompletableFuture<Receipt> answer) {}

    private final Ledger ledger;
    private final Clock clock;
    private final Consumer<Committed> onCommit;
    private final BlockingDeque<Waiting> queue = new LinkedBlockingDeque<>();
    private final Thread thread = new Thread(this::run, "ledger-writer");

    private volatile NodeStatus status = NodeStatus.OK;
    private volatile boolean stopping;

    LedgerWriter(Ledger ledger, Clock clock, Consumer<Committed> onCommit) {
        this.ledger = ledger;
        this.clock = clock;
        this.onCommit = onCommit;
    }

    void start() {
        thread.start();
    }

    synchronized CompletionStage<Receipt> record(Submission submission) {
        if (stopping) {
            return CompletableFuture.failedStage(Problem.unavailable("The server is stopping."));
        }
        Waiting waiting = new Waiting(submission, new CompletableFuture<>());
        // A shop waits only seconds and may never try again, and the order of its deliveries does not matter.
        if (Source.of(submission) == Source.SHOP) {
            queue.addFirst(waiting);
        } else {
            queue.addLast(waiting);
        }
        return waiting.answer();
    }

    NodeStatus status() {
        return status;
    }

    /** Returns when all that was waiting is written, and the derived state saved. */
    void stop() throws InterruptedException {
        synchronized (this) {
            stopping = true;
        }
        thread.join();
    }

    private void run() {
        try {
            while (!stopping || !queue.isEmpty()) {
                writeAndTidy(takeGroup());
            }
            ledger.shard().save();
        } catch (StoreException e) {
            LOG.warnf("Derived state was not saved, so the next start will replay more: %s", e.getMessage());
        } catch (InterruptedException | RuntimeException | Error e) {
            // What is in memory may now be wrong. All that was acknowledged is on disk, and a restart recounts it.
            LOG.fatal("The ledger's writer failed, so the server stops", e);
            Runtime.getRuntime().halt(1);
        }
    }

    private List<Waiting> takeGroup() throws InterruptedException {
        List<Waiting> group = new ArrayList<>();
        int events = 0;
        Waiting next = queue.poll(IDLE_TICK_MILLIS, TimeUnit.MILLISECONDS);
        while (next != null) {
            group.add(next);
            events += next.submission().events().size();
            next = events < MAX_EVENTS_PER_SYNC ? queue.poll() : null;
        }
        return group;
    }

    private void writeAndTidy(List<Waiting> group) {
        try {
            // After a failure, an empty write finds out whether the disk works again.
            if (!group.isEmpty() || !status.equals(NodeStatus.OK)) {
                write(group);
            }
            ledger.tick(clock.millis());
            status = NodeStatus.OK;
        } catch (StoreException e) {
            if (status.equals(NodeStatus.OK)) {
                LOG.errorf("Events are refused until storage works again: %s", e.getCause() == null ? e : e.getCause());
            }
            status = NodeStatus.degraded("Events cannot be stored: " + e.getMessage() + ".");
            group.forEach(waiting -> waiting.answer().completeExceptionally(e));
        }
    }

    private void write(List<Waiting> group) {
        List<Receipt> receipts =
                ledger.record(group.stream().map(Waiting::submission).toList());
        onCommit.accept(new Committed(receipts));
        for (int i = 0; i < group.size(); i++) {
            group.get(i).answer().complete(receipts.get(i));
        }
    }
}
