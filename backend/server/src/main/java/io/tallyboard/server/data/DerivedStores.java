package io.tallyboard.server.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.StoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.jboss.logging.Logger;

/** Opens stores of derived state. One that is damaged, or was built by other rules, is emptied for its owner to rebuild. */
public final class DerivedStores {
    private static final Logger LOG = Logger.getLogger(DerivedStores.class);

    /** Raise it whenever saved indexes, days or windows change their form or meaning. */
    private static final int VERSION = 2;

    private static final byte[] STAMP = Keys.of('!');

    private DerivedStores() {}

    /** {@code dependsOn} names what else the state was derived with, such as the zone. */
    public static RocksStore open(Path directory, String dependsOn) {
        byte[] stamp = (VERSION + " " + dependsOn).getBytes(UTF_8);
        if (Files.exists(directory) && !isUsable(directory, stamp)) {
            DataDirectory.delete(directory);
        }
        RocksStore store = new RocksStore(directory, RocksStore.Durability.REBUILDABLE);
        store.write(new Changes().put(STAMP, stamp));
        return store;
    }

    /** The stamp is the first write, so a store without one holds nothing that can be trusted. */
    private static boolean isUsable(Path directory, byte[] stamp) {
        try (RocksStore store = new RocksStore(directory, RocksStore.Durability.READ_ONLY)) {
            store.checkFiles();
            return Arrays.equals(store.get(STAMP), stamp);
        } catch (StoreException e) {
            LOG.warnf("%s is damaged, and will be rebuilt: %s", directory, RocksStore.detailOf(e));
            return false;
        }
    }
}
