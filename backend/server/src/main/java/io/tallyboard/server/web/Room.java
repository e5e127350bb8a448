package io.tallyboard.server.web;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.files.table.InputFile;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** The heap that requests have between them. Whatever needs much of it claims that first, or is answered with 429. */
@Singleton
public class Room {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Work that takes long leaves this much, so that orders go on coming in beside it. */
    private static final long KEPT_FOR_ORDERS = 8L << 20;

    private final long size = HeapShares.OF_THIS_PROCESS.requests();
    private final List<LongSupplier> residents = new CopyOnWriteArrayList<>();
    private long claimed;

    /** For what stays, such as the viewers: requests get so much less. The supplier must be quick, and take no lock. */
    public void setAside(LongSupplier bytes) {
        residents.add(bytes);
    }

    public Claim claim() {
        return new Claim();
    }

    /** A claim for reading a file. It blocks. */
    public Claim claimToRead(InputFile file, long besides) {
        Upload.checkUnzipped(file);
        long texts = file.heapBytes();
        if (texts > 0 && texts + besides + KEPT_FOR_ORDERS > size) {
            throw new Problem(
                    413,
                    "This workbook's texts need about %d MB of memory, more than the server has for them. Save it as CSV."
                            .formatted(texts >> 20));
        }
        Claim claim = claim();
        claim.await(texts + besides);
        return claim;
    }

    /** Does the work once there is room for it, and keeps the room until the answer is written. It blocks. */
    public <T> T answer(RoutingContext request, long bytes, Supplier<T> work) {
        Claim claim = claim();
        claim.await(bytes);
        try {
            return work.get();
        } finally {
            var unused = Download.endOf(request).thenRun(claim::close);
        }
    }

    private long free() {
        long free = size - claimed;
        for (LongSupplier resident : residents) {
            free -= resident.getAsLong();
        }
        return free;
    }

    /** One request's share. */
    public final class Claim implements AutoCloseable {
        private long held;

        /** Sets the share to this many bytes, if there is room now. */
        public boolean tryHold(long bytes) {
            synchronized (Room.this) {
                if (bytes > held && bytes - held > free()) {
                    return false;
                }
                claimed += bytes - held;
                held = bytes;
                return true;
            }
        }

        /** Sets the share to this many bytes, waiting a while for room. Meanwhile it holds none, so no two wait for each other. */
        public void await(long bytes) {
            long deadline = System.nanoTime() + PATIENCE_NANOS;
            synchronized (Room.this) {
                close();
                while (bytes + Math.min(bytes, KEPT_FOR_ORDERS) > free()) {
                    boolean neverFits = bytes + KEPT_FOR_ORDERS > free() + claimed;
                    if (neverFits) {
                        throw Problem.unavailable(
                                "This needs more memory than the server has for requests. Give it a larger heap.");
                    }
                    waitUntil(deadline);
                }
                claimed += bytes;
                held = bytes;
            }
        }

        @Override
        public void close() {
            synchronized (Room.this) {
                claimed -= held;
                held = 0;
                Room.this.notifyAll();
            }
        }

        private void waitUntil(long deadline) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw new Problem(429, "The server's memory is taken by other requests. Send this one again.");
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(Room.this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Problem.unavailable("The server is stopping.");
            }
        }
    }
}
