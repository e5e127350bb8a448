package io.tallyboard.core.ledger;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.MemoryStore;
import io.tallyboard.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A store that runs a hook before each write, and that a crash can rob of the writes since it last persisted. */
public final class CrashingStore implements Store {
    private final Runnable beforeWrite;
    private final List<Changes> unpersisted = new ArrayList<>();
    private MemoryStore persisted = new MemoryStore();
    private MemoryStore current = new MemoryStore();

    public CrashingStore(Runnable beforeWrite) {
        this.beforeWrite = beforeWrite;
    }

    public void loseSomeLatestWrites(Random random) {
        unpersisted.subList(0, random.nextInt(unpersisted.size() + 1)).forEach(persisted::write);
        unpersisted.clear();
        current = persisted.copy();
    }

    public void loseEverything() {
        unpersisted.clear();
        persisted = new MemoryStore();
        current = new MemoryStore();
    }

    @Override
    public byte[] get(byte[] key) {
        return current.get(key);
    }

    @Override
    public void scan(byte[] from, byte[] to, Visitor visitor) {
        current.scan(from, to, visitor);
    }

    @Override
    public void scanBackwards(byte[] from, byte[] to, Visitor visitor) {
        current.scanBackwards(from, to, visitor);
    }

    @Override
    public void write(Changes changes) {
        beforeWrite.run();
        current.write(changes);
        unpersisted.add(changes);
    }
}
