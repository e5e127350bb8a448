package io.tallyboard.server.backup;

import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RocksStore;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.Acknowledged;
import io.tallyboard.server.ledger.LedgerCheck;
import io.tallyboard.server.node.StartRefused;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Turns a backup into a data directory: a whole one, or none. */
public final class Restore {
    private final Path archive;
    private final DataDirectory data;

    public Restore(Path archive, DataDirectory data) {
        this.archive = archive;
        this.data = data;
    }

    /** Throws {@link StartRefused} with what is wrong. */
    public ShopFile run() {
        try {
            Archive.checkComplete(archive);
            if (Files.isDirectory(data.root()) && !entries().isEmpty()) {
                throw new StartRefused(data.root() + " is not empty; restore into a new directory with --data");
            }
            try (FileChannel unusedLock = data.lock()) {
                return unpackOrUndo();
            }
        } catch (ZipException | EOFException e) {
            throw new StartRefused(archive + " is damaged, or is not a backup: " + e.getMessage());
        } catch (StoreException e) {
            throw new StartRefused("the ledger in " + archive + " is damaged: " + RocksStore.detailOf(e));
        } catch (IOException | UncheckedIOException e) {
            throw new StartRefused("cannot restore: " + DataDirectory.reasonOf(e));
        }
    }

    private ShopFile unpackOrUndo() throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return unpack(zip);
        } catch (IOException | RuntimeException e) {
            entries().forEach(DataDirectory::delete);
            throw e;
        }
    }

    private ShopFile unpack(ZipFile zip) throws IOException {
        // No ledger can meet this, so a restore that is killed half-way leaves a directory that will not start.
        Acknowledged.set(data, Long.MAX_VALUE);
        extract(zip, zip.getEntry(ShopFile.NAME));
        ShopFile shop = Objects.requireNonNull(ShopFile.read(data, archive.toString()));
        extract(zip, zip.getEntry(Archive.CONTENTS));
        Archive.Contents contents = Objects.requireNonNull(data.read(Archive.CONTENTS, Archive.Contents.class));
        Files.delete(data.root().resolve(Archive.CONTENTS));

        Path ledger = data.folder(LedgerCheck.FOLDER);
        for (ZipEntry entry : Collections.list(zip.entries())) {
            if (Archive.isLedgerFile(entry)) {
                extract(zip, entry);
            }
        }
        DataDirectory.sync(ledger);
        RocksStore.loadLibrary(data.folder("native"));
        LedgerCheck.whole(ledger, contents.acknowledged());
        Acknowledged.set(data, contents.acknowledged());
        return shop;
    }

    private void extract(ZipFile zip, ZipEntry entry) throws IOException {
        Path target = data.root().resolve(entry.getName());
        Archive.extract(zip, entry, target);
        DataDirectory.sync(target);
    }

    /** A freshly made file system counts as empty. */
    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(data.root())) {
            return entries.filter(entry -> !entry.endsWith("lost+found")).toList();
        }
    }
}
