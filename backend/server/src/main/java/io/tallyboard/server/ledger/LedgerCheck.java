package io.tallyboard.server.ledger;

import io.tallyboard.core.log.Log;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.node.StartRefused;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Looks for damage in the ledger. A start checks every file against its {@link Seals seal}, the last acknowledged write,
 * and the checksums of all but the older events. Those are read while the server runs, so a start stays quick as the ledger grows.
 */
public final class LedgerCheck {
    public static final String FOLDER = "ledger";

    /** While this file exists, a start reads the whole ledger. */
    static final String SUSPECT = "ledger-suspect";

    private static final long ROWS_AT_START = 2_000_000;
    private static final long ROWS_PER_STEP = 200_000;
    private static final int REST_PER_WORK = 9;

    private LedgerCheck() {}

    /** Returns the position before which the events were not read. */
    static long beforeStart(DataDirectory data, Seals seals) {
        Path folder = data.root().resolve(FOLDER);
        Path suspect = data.root().resolve(SUSPECT);
        boolean hasRun = Files.exists(data.root().resolve(Acknowledged.NAME))
                || Files.exists(data.root().resolve(LedgerKeeper.DERIVED));
        if (!hasRun && !Files.exists(folder.resolve("CURRENT"))) {
            return 0;
        }
        try {
            long rows = Files.exists(suspect) ? Long.MAX_VALUE : ROWS_AT_START;
            long unread = check(folder, Acknowledged.read(data), rows, seals::check);
            DataDirectory.delete(suspect);
            return unread;
        } catch (StoreException e) {
            throw refusal(data, e);
        } catch (UncheckedIOException e) {
            throw new StartRefused("cannot check the ledger in " + data.root() + ": " + DataDirectory.reasonOf(e));
        }
    }

    /** Reads all of a ledger that no server has open. Throws {@link StoreException} unless it is whole. */
    public static void whole(Path folder, long acknowledged) {
        check(folder, acknowledged, Long.MAX_VALUE, unsealed -> {});
    }

    /** Reads the events before {@code end}, taking a tenth of one thread's time. */
    static void gently(Store ledger, long end) throws InterruptedException {
        Log log = new Log(ledger);
        for (long position = 0; position < end; ) {
            long began = System.nanoTime();
            long next = log.chunkStartOf(Math.min(end, position + ROWS_PER_STEP));
            log.scan(position, next, chunk -> true);
            position = next;
            TimeUnit.NANOSECONDS.sleep((System.nanoTime() - began) * REST_PER_WORK);
        }
    }

    static StartRefused refusal(DataDirectory data, StoreException damage) {
        return new StartRefused("the ledger in %s is damaged (%s), and would give wrong totals; restore a backup"
                .formatted(data.root(), RocksStore.detailOf(damage)));
    }

    /** Read-only, because RocksDB would otherwise delete the files that a damaged ledger no longer lists. */
    private static long check(Path folder, long acknowledged, long newestRows, Consumer<RocksStore> checkSeals) {
        if (!Files.isDirectory(folder)) {
            throw StoreException.damaged("its folder is missing", null);
        }
        try (RocksStore ledger = new RocksStore(folder, RocksStore.Durability.READ_ONLY)) {
            if (ledger.sequence() < acknowledged) {
                throw StoreException.damaged("it has lost writes that were acknowledged", null);
            }
            checkSeals.accept(ledger);
            ledger.checkFiles();
            Log log = new Log(ledger);
            log.checkOtherTables();
            long from = log.head() <= newestRows ? 0 : log.chunkStartOf(log.head() - newestRows);
            log.scan(from, log.head(), chunk -> true);
            return from;
        }
    }
}
