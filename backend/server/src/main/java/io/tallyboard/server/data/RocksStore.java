package io.tallyboard.server.data;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.node.StartRefused;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.rocksdb.Checkpoint;
import org.rocksdb.FlushOptions;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A {@link Store} in a RocksDB directory. */
public class RocksStore implements Store, AutoCloseable {
    /** What a crash may take. */
    public enum Durability {
        /** Nothing: each write is synced before it returns. */
        SYNCED,
        /** The writes since the last {@link #persist}, for state that can be rebuilt. */
        REBUILDABLE,
        /** The writes since the last {@link #flush}, for a log of which Kafka holds the durable copy. */
        REPLICATED,
        /** There are no writes, and opening changes no file. */
        READ_ONLY
    }

    private final Path directory;
    private final Options options;
    private final WriteOptions writeOptions;
    // A call into a closed database would crash the process, not throw.
    private final ReadWriteLock closing = new ReentrantReadWriteLock();
    private RocksDB db;
    private boolean closed;
    private volatile Consumer<StoreException> onFailure = failure -> {};

    /** Call {@link #loadLibrary} first. */
    public RocksStore(Path directory, Durability durability) {
        boolean synced = durability == Durability.SYNCED;
        this.directory = directory;
        options = RocksOptions.of(directory, durability);
        writeOptions = new WriteOptions().setSync(synced).setDisableWAL(!synced);
        try {
            db = durability == Durability.READ_ONLY
                    ? RocksDB.openReadOnly(options, directory.toString())
                    : RocksDB.open(options, directory.toString());
        } catch (RocksDBException e) {
            writeOptions.close();
            options.close();
            throw translate(e);
        }
    }

    /** Unpacks RocksDB's native library here. By default each start leaves a copy in the temp folder if it is killed. */
    public static void loadLibrary(Path folder) {
        try {
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (UnsatisfiedLinkError e) {
            throw new StartRefused("cannot load the storage library from %s, which must not be mounted noexec: %s"
                    .formatted(folder, e.getMessage()));
        }
        RocksDB.loadLibrary();
    }

    /** For the log and the operator: unlike the exception's message, it may name files. */
    public static String detailOf(StoreException failure) {
        Throwable source = failure.getCause() == null ? failure : failure.getCause();
        return String.valueOf(source.getMessage()).replaceAll("\\s+", " ").strip();
    }

    /** The listener hears of each failed call before its caller does, on the caller's thread. */
    public void onFailure(Consumer<StoreException> listener) {
        onFailure = listener;
    }

    /** A number that rises with each write, across restarts too. */
    public long sequence() {
        long[] sequence = new long[1];
        whileOpen(() -> sequence[0] = db.getLatestSequenceNumber());
        return sequence[0];
    }

    /** How much is in memory that closing or reopening would write. */
    public long unflushedBytes() {
        long[] bytes = new long[1];
        try {
            whileOpen(() -> bytes[0] = db.getLongProperty("rocksdb.cur-size-all-mem-tables"));
        } catch (StoreException ignored) {
            // One that could not be reopened holds nothing.
        }
        return bytes[0];
    }

    /** Throws if a file is missing or cut short. RocksDB has checked its tables on opening, but not its blob files. */
    public void checkFiles() {
        whileOpen(() -> {
            long found = db.getLiveFiles(false).files.stream()
                    .filter(name -> name.endsWith(".blob"))
                    .mapToLong(name -> new File(directory.toFile(), name).length())
                    .sum();
            if (found != db.getLongProperty("rocksdb.live-blob-file-size")) {
                throw StoreException.damaged("a .blob file is missing, or has the wrong size", null);
            }
        });
    }

    /** The tables and blob files that it has now. Once written, such a file never changes. */
    public List<Path> sealedFiles() {
        List<Path> files = new ArrayList<>();
        whileOpen(() -> db.getLiveFiles(false).files.stream()
                .filter(name -> name.endsWith(".sst") || name.endsWith(".blob"))
                .forEach(name -> files.add(new File(directory.toFile(), name).toPath())));
        return files;
    }

    /** Makes a new folder that holds the store as it is now. Its large files are hard links, so it is quick and small. */
    public void checkpoint(Path folder) {
        whileOpen(() -> {
            try (Checkpoint checkpoint = Checkpoint.create(db)) {
                checkpoint.createCheckpoint(folder.toString());
            }
        });
    }

    /** The sure way out of a failed write, for a synced store. If that throws, the store can still be read. */
    public void reopen() {
        closing.writeLock().lock();
        try {
            db.close();
            closed = true;
            try {
                db = RocksDB.open(options, directory.toString());
                closed = false;
            } finally {
                if (closed) {
                    db = RocksDB.openReadOnly(options, directory.toString());
                    closed = false;
                }
            }
        } catch (RocksDBException e) {
            throw translate(e);
        } finally {
            closing.writeLock().unlock();
        }
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        byte[][] value = new byte[1][];
        whileOpen(() -> value[0] = db.get(key));
        return value[0];
    }

    @Override
    public void scan(byte[] from, byte[] to, Visitor visitor) {
        iterate(from, to, true, visitor);
    }

    @Override
    public void scanBackwards(byte[] from, byte[] to, Visitor visitor) {
        iterate(from, to, false, visitor);
    }

    @Override
    public void write(Changes changes) {
        whileOpen(() -> {
            try (WriteBatch batch = new WriteBatch(changes.expectedBytes())) {
                changes.applyTo(new BatchTarget(batch));
                db.write(writeOptions, batch);
            }
        });
    }

    @Override
    public void persist() {
        flush(false);
    }

    /** Returns once all writes so far are durable. */
    public void flush() {
        flush(true);
    }

    private void flush(boolean wait) {
        whileOpen(() -> {
            try (FlushOptions flush = new FlushOptions().setWaitForFlush(wait).setAllowWriteStall(true)) {
                db.flush(flush);
            }
        });
    }

    @Override
    public void close() {
        closing.writeLock().lock();
        try {
            closed = true;
            db.close();
            writeOptions.close();
            options.close();
        } finally {
            closing.writeLock().unlock();
        }
    }

    private void iterate(byte[] from, byte[] to, boolean forwards, Visitor visitor) {
        if (Arrays.compareUnsigned(from, to) >= 0) {
            return;
        }
        whileOpen(() -> {
            try (Slice lower = new Slice(from);
                    Slice upper = new Slice(to);
                    ReadOptions range =
                            new ReadOptions().setIterateLowerBound(lower).setIterateUpperBound(upper);
                    RocksIterator entries = db.newIterator(range)) {
                Runnable first = forwards ? entries::seekToFirst : entries::seekToLast;
                Runnable next = forwards ? entries::next : entries::prev;
                first.run();
                while (entries.isValid() && visitor.visit(entries.key(), entries.value())) {
                    next.run();
                }
                entries.status();
            }
        });
    }

    private void whileOpen(Call call) {
        closing.readLock().lock();
        try {
            if (closed) {
                throw StoreException.unavailable("storage is closed", null);
            }
            call.run();
        } catch (RocksDBException e) {
            StoreException failure = translate(e);
            onFailure.accept(failure);
            throw failure;
        } finally {
            closing.readLock().unlock();
        }
    }

    private static StoreException translate(RocksDBException e) {
        Status status = e.getStatus();
        if (status != null && status.getCode() == Status.Code.Corruption) {
            return StoreException.damaged("stored data is damaged", e);
        }
        boolean full = String.valueOf(e.getMessage()).matches("(?s).*(No space left|[Qq]uota exceeded).*");
        return StoreException.unavailable(full ? "the disk is full" : "the disk cannot be read or written", e);
    }

    private interface Call {
        void run() throws RocksDBException;
    }

    private record BatchTarget(WriteBatch batch) implements Changes.Target<RocksDBException> {
        @Override
        public void put(byte[] key, byte[] value) throws RocksDBException {
            batch.put(key, value);
        }

        @Override
        public void delete(byte[] key) throws RocksDBException {
            batch.delete(key);
        }

        @Override
        public void deleteRange(byte[] from, byte[] to) throws RocksDBException {
            batch.deleteRange(from, to);
        }
    }
}
