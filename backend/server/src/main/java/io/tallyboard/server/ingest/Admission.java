package io.tallyboard.server.ingest;

import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import jakarta.inject.Singleton;

/**
 * Back-pressure. Only so many bytes of requests are between the network and the disk at once; one more gets a 429. That
 * bounds both the memory and the wait.
 */
@Singleton
class Admission {
    /** The largest body leaves room for small ones beside it. */
    private static final long LEAST_BUDGET = Body.MAX_BYTES + (8L << 20);

    private final long budget =
            Math.max(LEAST_BUDGET, Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 8));
    private final Room room;
    private long inFlight;

    Admission(Room room) {
        this.room = room;
    }

    Ticket ticket() {
        return new Ticket();
    }

    synchronized long bytesInFlight() {
        return inFlight;
    }

    /** One request's share. */
    final class Ticket {
        private final Room.Claim heap = room.claim();
        private long held;

        /** Raises the share to this many bytes, or throws. */
        void hold(long bytes) {
            synchronized (Admission.this) {
                long others = inFlight - held;
                if (others > 0 && others + bytes > budget) {
                    throw new Problem(429, "The server is busy. Nothing of this request was stored; send it again.");
                }
                // Once parsed, a body's events are held three times over, each at about three quarters of its size.
                if (!heap.tryHold(bytes * 9 / 4)) {
                    throw new Problem(
                            429,
                            "The server has too little memory free for this body. Nothing of it was stored; send it again, or in smaller parts.");
                }
                inFlight = others + bytes;
                held = bytes;
            }
        }

        void release() {
            synchronized (Admission.this) {
                inFlight -= held;
                held = 0;
                heap.close();
            }
        }
    }
}
