package io.tallyboard.server.ledger;

import io.tallyboard.core.day.Footprint;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.node.Committed;
import io.tallyboard.server.web.Problem;
import java.time.Clock;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that writes the ledger. It takes all that is waiting, so that many requests share one sync. Its queue
 * has no bound of its own: ingest admits only so many bytes at a time.
 */
final class LedgerWriter {
    private static final Logger LOG = Logger.getLogger(LedgerWriter.class);
    /** With more, senders would all wait for one write and then all send at once, and the cores would take turns. */
    private static final int MAX_EVENTS_PER_SYNC = 8_000;

    /** Applying fewer takes less time than handing their sync to another thread. */
    private static final int MIN_EVENTS_TO_OVERLAP = 1_000;

    private static final long IDLE_TICK_MILLIS = 100;

    private final LedgerKeeper keeper;
    private final Clock clock;
    private final Commits commits;
    private final BlockingDeque<Group.Request> queue = new LinkedBlockingDeque<>();
    private final Thread thread = new Thread(this::run, "ledger-writer");

    private volatile boolean stopping;

    LedgerWriter(LedgerKeeper keeper, Clock clock, Consumer<Committed> onCommit) {
        this.keeper = keeper;
        this.clock = clock;
        this.commits = new Commits(Footprint.limitFor(Runtime.getRuntime().maxMemory()), onCommit);
    }

    void start() {
        thread.start();
    }

    synchronized CompletionStage<Receipt> record(Submission submission) {
        if (stopping) {
            return CompletableFuture.failedStage(Problem.unavailable("The server is stopping."));
        }
        StoreException fault = keeper.fault();
        if (fault != null) {
            return CompletableFuture.failedStage(fault);
        }
        Group.Request waiting = new Group.Request(submission, new CompletableFuture<>());
        // A shop waits only seconds and may never try again, and the order of its deliveries does not matter.
        if (Source.of(submission) == Source.SHOP) {
            queue.addFirst(waiting);
        } else {
            queue.addLast(waiting);
        }
        return waiting.answer();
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
            commits.finish();
            Ledger ledger = keeper.inService();
            if (ledger != null && keeper.fault() == null) {
                ledger.shard().save();
            }
        } catch (StoreException e) {
            LOG.warnf("Derived state was not saved, so the next start will replay more: %s", e.getMessage());
        } catch (InterruptedException | RuntimeException | Error e) {
            // What is in memory may now be wrong. All that was acknowledged is on disk, and a restart recounts it.
            LOG.fatal("The ledger's writer failed, so the server stops", e);
            Runtime.getRuntime().halt(1);
        }
    }

    private Group takeGroup() throws InterruptedException {
        Group group = new Group();
        Group.Request next = queue.poll(IDLE_TICK_MILLIS, TimeUnit.MILLISECONDS);
        while (next != null) {
            group.add(next);
            next = group.events() < MAX_EVENTS_PER_SYNC ? queue.poll() : null;
        }
        return group;
    }

    private void writeAndTidy(Group group) {
        try {
            writeOrRecover(group);
        } catch (IllegalStateException e) {
            if (!(e.getCause() instanceof StoreException cause)) {
                throw e;
            }
            // The events are stored, but only some of the figures have them.
            keeper.withdraw(cause);
            commits.abandon(cause);
            group.fail(cause);
        }
    }

    private void writeOrRecover(Group group) {
        Ledger ledger = keeper.inService();
        StoreException fault = keeper.fault();
        try {
            if (fault != null) {
                group.fail(fault);
                commits.finish();
                tickIfAble(ledger);
                keeper.recover();
            } else if (ledger != null) {
                write(ledger, group);
            }
        } catch (StoreException e) {
            keeper.noticed(e);
            finishWhatIsStored();
            group.fail(e);
        }
    }

    private void write(Ledger ledger, Group group) {
        if (!group.isEmpty()) {
            boolean overlap = !queue.isEmpty() && group.events() >= MIN_EVENTS_TO_OVERLAP && !ledger.isTidyingDue();
            commits.write(ledger, group, overlap);
        }
        if (commits.isIdle()) {
            ledger.tidyIndex();
        }
        ledger.shard().tick(clock.millis());
    }

    private void finishWhatIsStored() {
        try {
            commits.finish();
        } catch (StoreException e) {
            keeper.noticed(e);
        }
    }

    /** Time goes on for the windows while storage is down, though what they want to save has to wait. */
    private void tickIfAble(@Nullable Ledger ledger) {
        try {
            if (ledger != null) {
                ledger.shard().tick(clock.millis());
            }
        } catch (StoreException e) {
            keeper.noticed(e);
        }
    }
}
