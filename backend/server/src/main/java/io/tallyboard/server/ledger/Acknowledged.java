package io.tallyboard.server.ledger;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.node.StartRefused;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The number of the ledger's last acknowledged write, kept outside the ledger. It tells a torn last write, which nobody
 * was promised, from a ledger that has lost its end. It is written after each sync and is not synced itself, so a power
 * cut can leave it behind the ledger, but never ahead.
 */
public final class Acknowledged implements AutoCloseable {
    static final String NAME = "acknowledged";

    private static final int BYTES = 2 * Long.BYTES;

    // Not a channel, which an interrupted caller would close for everyone.
    private final RandomAccessFile file;
    private long sequence;

    Acknowledged(DataDirectory data, long sequence) {
        set(data, sequence);
        this.sequence = sequence;
        try {
            file = new RandomAccessFile(data.root().resolve(NAME).toFile(), "rw");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Durably, for a ledger that is not open. */
    public static void set(DataDirectory data, long sequence) {
        data.writeBytes(NAME, encode(sequence));
    }

    /** Zero where there is no such file. */
    static long read(DataDirectory data) {
        Path path = data.root().resolve(NAME);
        try {
            ByteBuffer stored = ByteBuffer.wrap(Files.exists(path) ? Files.readAllBytes(path) : encode(0));
            if (stored.capacity() != BYTES || stored.getLong(0) != ~stored.getLong(Long.BYTES)) {
                throw new StartRefused(path + " is damaged, so the ledger cannot be checked for lost events;"
                        + " restore a backup, or delete that file to go on with what the ledger holds");
            }
            return stored.getLong(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    synchronized void raiseTo(long newSequence) {
        try {
            if (newSequence > sequence) {
                file.seek(0);
                file.write(encode(newSequence));
                sequence = newSequence;
            }
        } catch (IOException ignored) {
            // The write it speaks of is stored all the same, and to lag is safe.
        }
    }

    @Override
    public synchronized void close() {
        try (file) {
            file.getFD().sync();
        } catch (IOException ignored) {
            // As above: to lag is safe.
        }
    }

    /** The number and its complement, so that damage shows. */
    private static byte[] encode(long sequence) {
        return ByteBuffer.allocate(BYTES).putLong(sequence).putLong(~sequence).array();
    }
}
