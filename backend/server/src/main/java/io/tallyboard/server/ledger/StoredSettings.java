package io.tallyboard.server.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Keys;
import io.tallyboard.core.store.Store;
import io.tallyboard.server.node.SettingsCache;

/** The settings of a single machine, kept in the ledger's own store so that a backup has them too. */
final class StoredSettings extends SettingsCache {
    private static final char SETTINGS = 'G';

    private final Store ledger;

    StoredSettings(Store ledger) {
        this.ledger = ledger;
        ledger.scan(Keys.of(SETTINGS), Keys.after(SETTINGS), (key, value) -> {
            seen(new String(key, 1, key.length - 1, UTF_8), new String(value, UTF_8));
            return true;
        });
    }

    @Override
    public synchronized void put(String key, String value) {
        ledger.write(new Changes().put(storedKey(key), value.getBytes(UTF_8)));
        seen(key, value);
    }

    @Override
    public synchronized void delete(String key) {
        ledger.write(new Changes().delete(storedKey(key)));
        seen(key, null);
    }

    private static byte[] storedKey(String key) {
        return Keys.append(Keys.of(SETTINGS), key.getBytes(UTF_8));
    }
}
