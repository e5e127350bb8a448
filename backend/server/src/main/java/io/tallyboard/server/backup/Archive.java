package io.tallyboard.server.backup;

import io.tallyboard.core.json.Json;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.LedgerCheck;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A backup: a zip file of the ledger, the shop's zone and currency, and how many writes the ledger must hold. */
public final class Archive {
    static final String CONTENTS = "backup.json";

    /** Nothing else is ever unpacked, so no name in an archive can lead out of the data directory. */
    private static final Pattern LEDGER_FILE = Pattern.compile(LedgerCheck.FOLDER + "/\\w[\\w.-]*");

    record Contents(long acknowledged) {}

    private Archive() {}

    /**
     * A failure, of the writing or of the check that the ledger is {@code verified}, leaves the zip file without its
     * closing directory, so that it is never taken for a backup.
     */
    static void write(ShopFile shop, Path ledger, Contents contents, CompletableFuture<?> verified, OutputStream out)
            throws IOException {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16));
        zip.setLevel(Deflater.BEST_SPEED);
        zip.putNextEntry(new ZipEntry(ShopFile.NAME));
        zip.write(Json.write(shop));
        try (Stream<Path> files = Files.list(ledger)) {
            for (Path file : files.sorted().toList()) {
                zip.putNextEntry(new ZipEntry(LedgerCheck.FOLDER + "/" + file.getFileName()));
                Files.copy(file, zip);
            }
        }
        verified.join();
        zip.putNextEntry(new ZipEntry(CONTENTS));
        zip.write(Json.write(contents));
        zip.close();
    }

    /** Throws unless the file is a backup that was written to its end. It does not read the ledger's files. */
    public static void checkComplete(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            if (zip.getEntry(CONTENTS) == null || zip.getEntry(ShopFile.NAME) == null) {
                throw new ZipException("it lacks " + CONTENTS + " or " + ShopFile.NAME);
            }
        }
    }

    static boolean isLedgerFile(ZipEntry entry) {
        return LEDGER_FILE.matcher(entry.getName()).matches();
    }

    /** {@link ZipFile} leaves the checksum to its caller. */
    static void extract(ZipFile zip, ZipEntry entry, Path target) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            Files.copy(in, target);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(entry.getName() + " fails its checksum");
            }
        }
    }
}
