package io.tallyboard.server.data;

import io.tallyboard.core.store.Changes;
import io.tallyboard.core.store.Store;
import io.tallyboard.core.store.StoreException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompressionType;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WALRecoveryMode;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A {@link Store} in a RocksDB directory. */
public final class RocksStore implements Store, AutoCloseable {
    /** What a crash may take. */
    public enum Durability {
        /** Nothing: each write is synced before it returns. */
        SYNCED,
        /** The writes since the last {@link #persist}, for state that can be rebuilt. */
        REBUILDABLE,
        /** The writes since the last {@link #flush}, for a log of which Kafka holds the durable copy. */
        REPLICATED
    }

    private static final long WRITE_BUFFER_BYTES = 32L << 20;
    /** A node may hold a dozen such logs. */
    private static final long REPLICATED_WRITE_BUFFER_BYTES = 8L << 20;

    private static final long BLOB_BYTES = 1024;

    private final Options options;
    private final WriteOptions writeOptions;
    private final RocksDB db;
    // A call into a closed database would crash the process, not throw.
    private final ReadWriteLock closing = new ReentrantReadWriteLock();
    private boolean closed;

    /** Call {@link #loadLibrary} first. */
    public RocksStore(Path directory, Durability durability) {
        boolean synced = durability == Durability.SYNCED;
        options = options(durability);
        writeOptions = new WriteOptions().setSync(synced).setDisableWAL(!synced);
        try {
            db = RocksDB.open(options, directory.toString());
        } catch (RocksDBException e) {
            throw translate(e);
        }
    }

    /** Unpacks RocksDB's native library here. By default each start leaves a copy in the temp folder if it is killed. */
    public static void loadLibrary(Path folder) {
        try {
            NativeLibraryLoader.getInstance().loadLibrary(folder.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        RocksDB.loadLibrary();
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
            try (WriteBatch batch = new WriteBatch()) {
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

    private static Options options(Durability durability) {
        return new Options()
                .setCreateIfMissing(true)
                .setWriteBufferSize(
                        durability == Durability.REPLICATED ? REPLICATED_WRITE_BUFFER_BYTES : WRITE_BUFFER_BYTES)
                .setMaxWriteBufferNumber(3)
                // Packed events shrink too little to be worth the processor time.
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setTableFormatConfig(new BlockBasedTableConfig().setBlockSize(16 * 1024))
                // Large values go to files of their own, which compaction never has to copy.
                .setEnableBlobFiles(true)
                .setMinBlobSize(BLOB_BYTES)
                .setEnableBlobGarbageCollection(durability == Durability.REBUILDABLE)
                // A torn last write was never acknowledged. The default would also skip all that follows damage.
                .setWalRecoveryMode(WALRecoveryMode.TolerateCorruptedTailRecords)
                .setMaxOpenFiles(512)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(3);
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
                throw StoreException.unavailable("the server is stopping", null);
            }
            call.run();
        } catch (RocksDBException e) {
            throw translate(e);
        } finally {
            closing.readLock().unlock();
        }
    }

    private static StoreException translate(RocksDBException e) {
        Status status = e.getStatus();
        if (status != null && status.getCode() == Status.Code.Corruption) {
            return StoreException.damaged("stored data is damaged", e);
        }
        boolean full = status != null && status.getSubCode() == Status.SubCode.NoSpace;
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
