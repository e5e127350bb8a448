package io.tallyboard.server.ledger;

import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/**
 * What each of the ledger's finished files looked like, kept outside the ledger: its size, and a checksum of its two
 * ends. That is quick to check for any number of events, and shows a file that was cut or swapped, even for a sound one.
 */
final class Seals {
    static final String NAME = "ledger-seals.json";
    private static final int END_BYTES = 4096;

    record Seal(long bytes, long checksum) {}

    record Stored(Map<String, Seal> files) {}

    private final DataDirectory data;
    private Map<String, Seal> byName;

    Seals(DataDirectory data) {
        this.data = data;
        Stored stored = data.read(NAME, Stored.class);
        this.byName = stored == null ? Map.of() : stored.files();
    }

    /** Throws {@link StoreException} unless every file is there, and each that has a seal fits it. */
    void check(RocksStore ledger) {
        Map<String, Seal> fitting = new TreeMap<>();
        for (Path file : ledger.sealedFiles()) {
            String name = String.valueOf(file.getFileName());
            if (!Files.exists(file)) {
                throw StoreException.damaged(name + " is missing", null);
            }
            Seal seal = byName.get(name);
            if (seal != null) {
                if (!seal.equals(sealOf(file))) {
                    throw StoreException.damaged(name + " is not the file that was written", null);
                }
                fitting.put(name, seal);
            }
        }
        // A ledger that was put back to an older copy will give the other names to new files.
        keep(fitting);
    }

    /** Seals the files that are new. It may throw {@link UncheckedIOException}, and can then be tried again. */
    synchronized void update(RocksStore ledger) {
        Map<String, Seal> now = new TreeMap<>();
        for (Path file : ledger.sealedFiles()) {
            String name = String.valueOf(file.getFileName());
            now.put(name, byName.containsKey(name) ? byName.get(name) : sealOf(file));
        }
        keep(now);
    }

    private void keep(Map<String, Seal> seals) {
        if (!seals.equals(byName)) {
            data.write(NAME, new Stored(seals));
            byName = seals;
        }
    }

    private static Seal sealOf(Path path) {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] end = new byte[(int) Math.min(END_BYTES, file.length())];
            CRC32 checksum = new CRC32();
            for (long position : new long[] {0, file.length() - end.length}) {
                file.seek(position);
                file.readFully(end);
                checksum.update(end);
            }
            return new Seal(file.length(), checksum.getValue());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
