package io.tallyboard.server.data;

import io.tallyboard.server.data.RocksStore.Durability;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompressionType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.Options;
import org.rocksdb.WALRecoveryMode;

/** How RocksDB is tuned for large values that are written once. */
final class RocksOptions {
    private static final long WRITE_BUFFER_BYTES = 32L << 20;
    /** A node may hold a dozen such logs. */
    private static final long REPLICATED_WRITE_BUFFER_BYTES = 8L << 20;

    private static final long ROOMY_DISK_BYTES = 1L << 30;
    private static final long BLOB_BYTES = 1024;

    private RocksOptions() {}

    static Options of(Path directory, Durability durability) {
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
                // Stops at the first bad record, as a torn last write needs. RocksDB cannot tell that from damage to
                // acknowledged writes, so the ledger keeps its own count of those.
                .setWalRecoveryMode(WALRecoveryMode.PointInTimeRecovery)
                // Reserving room ahead makes large syncs quicker, but on a small disk it would take all that is left.
                .setAllowFAllocate(directory.toFile().getUsableSpace() > ROOMY_DISK_BYTES)
                // Flushed events are seldom read soon, and copying them to the page cache costs more than the write.
                .setUseDirectIoForFlushAndCompaction(
                        durability != Durability.REBUILDABLE && takesDirectWrites(directory))
                .setMaxOpenFiles(512)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(3);
    }

    private static boolean takesDirectWrites(Path directory) {
        try {
            Path existing = Files.exists(directory)
                    ? directory
                    : directory.toAbsolutePath().resolveSibling(".");
            return Set.of("ext4", "xfs").contains(Files.getFileStore(existing).type());
        } catch (IOException unknownFileSystem) {
            return false;
        }
    }
}
