package io.tallyboard.files.group;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.files.table.FileProblem;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lanes of packed events that overflow into one temporary file, so that a file of any size needs little heap. The
 * temporary file is made only if a lane fills a block, and is gone when the process ends, however it ends.
 */
final class Spool implements Closeable {
    private static final int BLOCK_BYTES = 1 << 14;
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(2 * BLOCK_BYTES));

    /** Events, each with a number of the writer's own. */
    record Block(Batch events, LongArrayList tags) {}

    private record Extent(long position, int eventBytes, int count) {}

    private @Nullable FileChannel file;
    private long size;

    /** Written to its end by one thread, then read from its start. */
    final class Lane {
        private final Deque<Extent> spilled = new ArrayDeque<>();
        private @Nullable Block filling;

        void add(EventView event, long tag) {
            if (filling == null) {
                filling = new Block(new Batch(), new LongArrayList());
            }
            filling.events.add(event);
            filling.tags.add(tag);
            if (filling.events.sizeInBytes() >= BLOCK_BYTES) {
                spilled.add(write(filling));
                filling.events.clear();
                filling.tags.clear();
            }
        }

        long spilledBytes() {
            return spilled.stream().mapToLong(Extent::eventBytes).sum();
        }

        /** The next block, which the lane then forgets; null after the last. */
        @Nullable
        Block take() {
            if (!spilled.isEmpty()) {
                return read(List.of(spilled.remove()));
            }
            Block last = filling;
            filling = null;
            return last == null || last.tags.isEmpty() ? null : last;
        }

        /** All that is left, as one block. */
        Block takeAll() {
            Block all = read(spilled);
            spilled.clear();
            Block last = take();
            EventView event = new EventView();
            for (int row = 0; last != null && row < last.events.size(); row++) {
                all.events.add(event.moveTo(last.events, row));
                all.tags.add(last.tags.getLong(row));
            }
            return all;
        }
    }

    Lane newLane() {
        return new Lane();
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private Extent write(Block block) {
        int eventBytes = block.events.sizeInBytes();
        int count = block.tags.size();
        ByteBuffer bytes = bufferOf(eventBytes + count * Long.BYTES);
        bytes.put(block.events.toBytes()).asLongBuffer().put(block.tags.elements(), 0, count);
        bytes.rewind();
        long position = reserve(bytes.limit());
        try {
            while (bytes.hasRemaining()) {
                file().write(bytes, position + bytes.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return new Extent(position, eventBytes, count);
    }

    private Block read(Collection<Extent> extents) {
        ByteBuffer events = ByteBuffer.allocate(
                extents.stream().mapToInt(Extent::eventBytes).reduce(0, Math::addExact));
        LongArrayList tags =
                new LongArrayList(extents.stream().mapToInt(Extent::count).sum());
        for (Extent extent : extents) {
            ByteBuffer bytes = bufferOf(extent.eventBytes + extent.count * Long.BYTES);
            try {
                while (bytes.hasRemaining()) {
                    if (file().read(bytes, extent.position + bytes.position()) < 0) {
                        throw new IOException("it was cut short");
                    }
                }
            } catch (IOException e) {
                throw failure(e);
            }
            events.put(bytes.slice(0, extent.eventBytes));
            bytes.position(extent.eventBytes);
            while (bytes.hasRemaining()) {
                tags.add(bytes.getLong());
            }
        }
        return new Block(Batch.fromBytes(events.array()), tags);
    }

    /** Nearly every block fits the thread's own buffer, which the file can use without another copy. */
    private static ByteBuffer bufferOf(int size) {
        ByteBuffer own = BUFFER.get();
        return size <= own.capacity() ? own.clear().limit(size) : ByteBuffer.allocate(size);
    }

    private synchronized long reserve(int bytes) {
        size += bytes;
        return size - bytes;
    }

    private synchronized FileChannel file() throws IOException {
        if (file == null) {
            file = FileChannel.open(
                    Files.createTempFile("tallyboard-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    private static FileProblem failure(IOException cause) {
        return new FileProblem("A large file needs about twice its size in " + System.getProperty("java.io.tmpdir")
                + ", and the temporary file there failed: " + cause.getMessage());
    }
}
