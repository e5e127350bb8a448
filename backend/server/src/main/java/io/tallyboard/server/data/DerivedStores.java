package io.tallyboard.server.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import java.nio.file.Path;
import java.util.Arrays;

/** Opens stores of derived state. One that was built by other rules is emptied, and its owner then rebuilds it. */
public final class DerivedStores {
    /** Raise it whenever saved indexes, days or windows change their form or meaning. */
    private static final int VERSION = 1;

    private static final byte[] STAMP = Keys.of('!');

    private DerivedStores() {}

    /** {@code dependsOn} names what else the state was derived with, such as the zone. */
    public static RocksStore open(Path directory, String dependsOn) {
        byte[] stamp = (VERSION + " " + dependsOn).getBytes(UTF_8);
        RocksStore store = new RocksStore(directory, RocksStore.Durability.REBUILDABLE);
        byte[] stored = store.get(STAMP);
        if (stored != null && !Arrays.equals(stored, stamp)) {
            store.close();
            DataDirectory.delete(directory);
            store = new RocksStore(directory, RocksStore.Durability.REBUILDABLE);
        }
        store.write(new Changes().put(STAMP, stamp));
        return store;
    }
}
