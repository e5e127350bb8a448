package io.tallyboard.files.group;

import io.tallyboard.files.table.FileProblem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds bytes until they are taken back: in the heap while there is room, and otherwise in a temporary file, which is
 * gone when the process ends, however it ends. Any thread may use it.
 */
final class Spool implements Closeable {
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

    private long heapLeft;
    private @Nullable FileChannel file;
    private ByteBuffer unwritten = ByteBuffer.allocate(0);
    private long written;

    Spool(long heapBytes) {
        heapLeft = heapBytes;
    }

    /** Keeps a copy of the first {@code size} bytes. */
    synchronized Ticket keep(byte[] bytes, int size) {
        Ticket ticket = new Ticket(size);
        if (size <= heapLeft) {
            heapLeft -= size;
            ticket.inHeap = Arrays.copyOf(bytes, size);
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

    byte[] take(Ticket ticket) {
        FileChannel source;
        synchronized (this) {
            byte[] bytes = ticket.inHeap;
            if (bytes != null) {
                ticket.inHeap = null;
                heapLeft += bytes.length;
                return bytes;
            }
            if (ticket.position >= written) {
                flush();
            }
            source = file();
        }
        return read(source, ticket);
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

    private static byte[] read(FileChannel source, Ticket ticket) {
        ByteBuffer bytes = ByteBuffer.allocate(ticket.size);
        try {
            while (bytes.hasRemaining()) {
                if (source.read(bytes, ticket.position + bytes.position()) < 0) {
                    throw new IOException("it was cut short");
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.array();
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
