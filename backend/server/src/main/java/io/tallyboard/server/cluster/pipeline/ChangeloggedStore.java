package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Store;
import org.jspecify.annotations.Nullable;

/** A local store whose writes also go to a changelog. They are durable when Kafka's transaction commits. */
final class ChangeloggedStore implements Store {
    /** Takes each change; a null value deletes. */
    interface Changelog {
        void append(byte[] key, byte @Nullable [] value);
    }

    private final Store local;
    private final Changelog changelog;

    ChangeloggedStore(Store local, Changelog changelog) {
        this.local = local;
        this.changelog = changelog;
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return local.get(key);
    }

    @Override
    public void scan(byte[] from, byte[] to, Visitor visitor) {
        local.scan(from, to, visitor);
    }

    @Override
    public void scanBackwards(byte[] from, byte[] to, Visitor visitor) {
        local.scanBackwards(from, to, visitor);
    }

    @Override
    public void write(Changes changes) {
        changes.applyTo(new Changes.Target<RuntimeException>() {
            @Override
            public void put(byte[] key, byte[] value) {
                changelog.append(key, value);
            }

            @Override
            public void delete(byte[] key) {
                changelog.append(key, null);
            }

            @Override
            public void deleteRange(byte[] from, byte[] to) {
                throw new UnsupportedOperationException("a changelog cannot delete a range, and the ledger never does");
            }
        });
        local.write(changes);
    }
}
