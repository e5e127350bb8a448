package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.streams.state.StoreBuilder;

/** Makes the {@link PartitionStore}s of one stage for Kafka Streams, and knows those that are on this node. */
final class PartitionStores<H extends Hosted> implements StoreBuilder<PartitionStore<H>> {
    /** Opens an index or a shard on a partition's stores, replaying what {@code derived} has not seen. */
    interface Opener<H> {
        H open(int partition, Store events, Store derived);
    }

    private final String name;
    private final String derivedWith;
    private final Opener<H> opener;
    private final Map<Integer, PartitionStore<H>> present = new ConcurrentHashMap<>();

    /** @param derivedWith what else than the log the derived state depends on */
    PartitionStores(String name, String derivedWith, Opener<H> opener) {
        this.name = name;
        this.derivedWith = derivedWith;
        this.opener = opener;
    }

    String derivedWith() {
        return derivedWith;
    }

    Opener<H> opener() {
        return opener;
    }

    void arrived(int partition, PartitionStore<H> store) {
        present.put(partition, store);
    }

    void left(int partition, PartitionStore<H> store) {
        present.remove(partition, store);
    }

    void open(int partition) {
        PartitionStore<H> store = present.get(partition);
        if (store != null) {
            store.open();
        }
    }

    @Override
    public PartitionStore<H> build() {
        return new PartitionStore<>(this);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean loggingEnabled() {
        return true;
    }

    /** Changelogs are compacted, which keeps every chunk of the log, since each has a key of its own. */
    @Override
    public Map<String, String> logConfig() {
        return Map.of();
    }

    @Override
    public StoreBuilder<PartitionStore<H>> withLoggingEnabled(Map<String, String> config) {
        throw fixed();
    }

    @Override
    public StoreBuilder<PartitionStore<H>> withLoggingDisabled() {
        throw fixed();
    }

    @Override
    public StoreBuilder<PartitionStore<H>> withCachingEnabled() {
        throw fixed();
    }

    @Override
    public StoreBuilder<PartitionStore<H>> withCachingDisabled() {
        return this;
    }

    private static UnsupportedOperationException fixed() {
        return new UnsupportedOperationException("the ledger's stores are always logged, and never cached");
    }
}
