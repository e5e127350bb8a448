package io.tallyboard.server.cluster.pipeline;

import java.time.Duration;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** A step of the pipeline: bundles in, parcels out, keyed by the partition they are for. */
abstract class Stage extends ContextualProcessor<Integer, byte[], Integer, byte[]> {
    /** A thread commits all its stages in one transaction. */
    private static final ThreadLocal<Pace> PACE = ThreadLocal.withInitial(Pace::new);

    private static final Duration REMINDER = Duration.ofMillis(10);

    private @Nullable Cancellable reminder;

    /** All that the bundle leads to must be forwarded or stored when this returns. */
    abstract void take(Bundle bundle);

    @Override
    public final void process(Record<Integer, byte[]> record) {
        take(new Bundle(record.value()));
        PACE.get().took(record.value().length, steadyMillis());
        // Asking at the next reminder, not now, lets the other partitions of this poll into the same commit.
        if (reminder == null) {
            reminder = context().schedule(REMINDER, PunctuationType.WALL_CLOCK_TIME, now -> commitIfDue());
        }
    }

    final int partition() {
        return context().taskId().partition();
    }

    final void forward(int partition, byte[] parcel) {
        context().forward(new Record<>(partition, parcel, context().currentSystemTimeMs()));
    }

    /** The reminder ends with the wait, since a running one would make an idle thread commit. */
    private void commitIfDue() {
        Pace pace = PACE.get();
        if (pace.claimCommit(steadyMillis())) {
            context().commit();
        }
        if (!pace.isWaiting() && reminder != null) {
            reminder.cancel();
            reminder = null;
        }
    }

    private static long steadyMillis() {
        return System.nanoTime() / 1_000_000;
    }
}
