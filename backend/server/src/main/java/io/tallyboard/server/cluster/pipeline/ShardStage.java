package io.tallyboard.server.cluster.pipeline;

import org.apache.kafka.streams.processor.api.ProcessorContext;

/** Stores and counts the events of its share of the users. Its shard answers questions for as long as it runs here. */
final class ShardStage extends Stage {
    static final String STORE = "shard";

    private final LocalShards local;

    ShardStage(LocalShards local) {
        this.local = local;
    }

    @Override
    public void init(ProcessorContext<Integer, byte[]> context) {
        super.init(context);
        local.add(partition(), store().open());
    }

    @Override
    void take(Bundle bundle) {
        local.committed(store().open().commit(bundle));
    }

    @Override
    public void close() {
        local.remove(partition());
    }

    private PartitionStore<HostedShard> store() {
        return context().getStateStore(STORE);
    }
}
