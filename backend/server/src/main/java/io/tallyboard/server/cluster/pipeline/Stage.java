package io.tallyboard.server.cluster.pipeline;

import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;

/** A step of the pipeline: bundles in, parcels out, keyed by the partition they are for. */
abstract class Stage extends ContextualProcessor<Integer, byte[], Integer, byte[]> {
    /** All that the bundle leads to must be forwarded or stored when this returns. */
    abstract void take(Bundle bundle);

    @Override
    public final void process(Record<Integer, byte[]> record) {
        take(new Bundle(record.value()));
    }

    final int partition() {
        return context().taskId().partition();
    }

    final void forward(int partition, byte[] parcel) {
        context().forward(new Record<>(partition, parcel, context().currentSystemTimeMs()));
    }
}
