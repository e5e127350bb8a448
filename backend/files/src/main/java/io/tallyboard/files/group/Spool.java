package io.tallyboard.files.group;

import io.tallyboard.files.table.FileProblem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Holds bytes until they are taken back: in the heap while there is room, and otherwise in a temporary file, which is
 * gone when the process ends, however it ends. Any thread may use it.
 */
final class Spool implements Closeable {
    /** What is kept is usually a little under this size. */
    static final int PAGE_BYTES = 1 << 13;

    /** The file system takes a few large writes much faster than many small ones. */
    private static final int WRITE_BYTES = 1 << 20;

    /** What to show to get some bytes back, once. */
    static final class Ticket {
        final int size;
        private byte @Nullable [] inHeap;
        private long position;

        private Ticket(int size) {
            this.size = size;
        }
    }

    private final Deque<byte[]> spare = new ArrayDeque<>();
    private long heapLeft;
    private boolean keeping = true;
    private @Nullable FileChannel file;
    private ByteBuffer unwritten = ByteBuffer.allocate(0);
    private long written;

    Spool(long heapBytes) {
        heapLeft = heapBytes;
    }

    /** Keeps a copy of the first {@code size} bytes. */
    synchronized Ticket keep(byte[] bytes, int size) {
        Ticket ticket = new Ticket(size);
        if (roomFor(size) <= heapLeft) {
            byte[] copy = newArray(size);
            System.arraycopy(bytes, 0, copy, 0, size);
            heapLeft -= copy.length;
            ticket.inHeap = copy;
            return ticket;
        }
        if (size > unwritten.remaining()) {
            flush();
        }
        if (size > unwritten.capacity()) {
            unwritten = ByteBuffer.allocateDirect(Math.max(size, WRITE_BYTES));
        }
        ticket.position = written + unwritten.position();
        unwritten.put(bytes, 0, size);
        return ticket;
    }

    /** The bytes are at the start of the array. */
    byte[] take(Ticket ticket) {
        FileChannel source;
        byte[] bytes;
        synchronized (this) {
            bytes = ticket.inHeap;
            if (bytes != null) {
                ticket.inHeap = null;
                heapLeft += bytes.length;
                return bytes;
            }
            if (ticket.position >= written) {
                flush();
            }
            source = file();
            bytes = newArray(ticket.size);
        }
        read(source, ticket.position, ByteBuffer.wrap(bytes, 0, ticket.size));
        return bytes;
    }

    /** Takes back an array that {@link #take} gave. Reusing it spares the collector, and memory that is new is slow. */
    synchronized void giveBack(byte[] bytes) {
        long wanted = keeping ? Math.max(heapLeft, WRITE_BYTES) : WRITE_BYTES;
        if (bytes.length == PAGE_BYTES && (long) spare.size() * PAGE_BYTES < wanted) {
            spare.push(bytes);
        }
    }

    /** Says that nothing more will be kept, so that from now on the heap is freed as the bytes are taken. */
    synchronized void endKeeping() {
        keeping = false;
        spare.clear();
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

    private byte[] newArray(int size) {
        return roomFor(size) == PAGE_BYTES && !spare.isEmpty() ? spare.pop() : new byte[roomFor(size)];
    }

    private static int roomFor(int size) {
        return size > PAGE_BYTES / 2 ? Math.max(size, PAGE_BYTES) : size;
    }

    private static void read(FileChannel source, long position, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                if (source.read(bytes, position + bytes.position()) < 0) {
                    throw new IOException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void flush() {
        try {
            for (unwritten.flip(); unwritten.hasRemaining(); ) {
                written += file().write(unwritten, written);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        unwritten.clear();
    }

    private FileChannel file() {
        try {
            if (file == null) {
                file = FileChannel.open(
                        Files.createTempFile("tallyboard-", ".spool"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
            }
            return file;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static FileProblem failure(IOException cause) {
        return new FileProblem("A large file needs about twice its size in " + System.getProperty("java.io.tmpdir")
                + ", and the temporary file there failed: " + cause.getMessage());
    }
}
