package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.log.Chunk;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/** Lets each event of its share of the identities through once, and sends it to its user's shard. */
final class IndexStage extends Stage {
    static final String STORE = "index";

    private final int partitions;

    IndexStage(int partitions) {
        this.partitions = partitions;
    }

    @Override
    public void init(ProcessorContext<Integer, byte[]> context) {
        super.init(context);
        store().open();
    }

    @Override
    void take(Bundle bundle) {
        HostedIndex index = store().open();
        List<Receipt> receipts = new ArrayList<>();
        while (bundle.next()) {
            Parcel parcel = Parcel.read(bundle);
            receipts.addAll(parcel.receipts());
            receipts.add(index.admit(parcel.toSubmission()));
        }
        List<Chunk> accepted = index.commit();
        Sorter.byUser(accepted, receipts, partition(), partitions, this::forward);
    }

    private PartitionStore<HostedIndex> store() {
        return context().getStateStore(STORE);
    }
}
