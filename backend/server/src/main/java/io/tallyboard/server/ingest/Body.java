package io.tallyboard.server.ingest;

import io.tallyboard.server.web.Problem;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;

/** A request's bytes in one array. Room is claimed from the {@link Admission} before it is taken. */
final class Body {
    static final int MAX_BYTES = 64 << 20;

    /** What a request costs besides its body. */
    private static final int OVERHEAD_BYTES = 4096;

    /** A declared length is only a promise, so no more than this is set aside before the bytes come. */
    private static final int FIRST_BYTES = 1 << 20;

    private static final long STALL_MILLIS = 10_000;
    private static final int LEAST_PROGRESS_BYTES = 16 * 1024;

    private final Admission.Ticket ticket;
    private long expected = MAX_BYTES;
    private int lengthAtLastLook;
    private byte[] bytes = new byte[0];
    private int length;

    Body(Admission.Ticket ticket) {
        this.ticket = ticket;
    }

    /** Completes on the request's event loop. After a failure, the rest of the body is thrown away as it comes. */
    CompletableFuture<Body> read(HttpServerRequest request) {
        CompletableFuture<Body> done = new CompletableFuture<>();
        request.handler(chunk -> unlessDone(done, () -> append(chunk)));
        request.endHandler(ignored -> done.complete(this));
        request.exceptionHandler(e -> done.completeExceptionally(new Problem(400, "The request was cut short.")));
        unlessDone(done, () -> {
            String declared = request.getHeader(HttpHeaders.CONTENT_LENGTH);
            if (declared != null) {
                expected = Long.parseLong(declared);
                checkSize(expected);
                resize(Math.min(expected, FIRST_BYTES));
            }
            if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
                request.response().writeContinue();
            }
        });
        Vertx vertx = Vertx.currentContext().owner();
        long watch = vertx.setPeriodic(STALL_MILLIS, id -> unlessDone(done, this::checkProgress));
        request.resume();
        return done.whenComplete((body, failure) -> vertx.cancelTimer(watch));
    }

    /** Replaces the bytes with what they unzip to. */
    void gunzip() {
        try (InputStream unzipped = new GZIPInputStream(new ByteArrayInputStream(bytes, 0, length), 1 << 16)) {
            long guess = Math.min(MAX_BYTES, length * 8L);
            bytes = new byte[0];
            length = 0;
            expected = MAX_BYTES;
            resize(guess);
            for (int next = unzipped.read(); next >= 0; next = unzipped.read()) {
                makeRoom(1);
                bytes[length++] = (byte) next;
                length += unzipped.readNBytes(bytes, length, bytes.length - length);
            }
        } catch (IOException e) {
            throw new Problem(400, "The body is not whole gzip data, though Content-Encoding says so.");
        }
    }

    /** Gives the bytes away: the request refers to this object until it is answered, and should not hold them so long. */
    byte[] takeBytes() {
        byte[] taken = bytes;
        bytes = new byte[0];
        return taken;
    }

    int length() {
        return length;
    }

    private void append(Buffer chunk) {
        makeRoom(chunk.length());
        chunk.getBytes(bytes, length);
        length += chunk.length();
    }

    private void makeRoom(int more) {
        long needed = (long) length + more;
        if (needed > bytes.length) {
            resize(Math.max(needed, Math.min(expected, bytes.length * 4L)));
        }
    }

    /** A sender that stalls or trickles would keep others from being admitted. */
    private void checkProgress() {
        if (length - lengthAtLastLook < LEAST_PROGRESS_BYTES) {
            throw new Problem(408, "The body stopped arriving. Nothing of it was stored; send it again.");
        }
        lengthAtLastLook = length;
    }

    private static void checkSize(long size) {
        if (size > MAX_BYTES) {
            throw new Problem(413, "The body is over 64 MB, zipped or unzipped. Send it in smaller parts.");
        }
    }

    private void resize(long capacity) {
        checkSize(capacity);
        ticket.hold(capacity + OVERHEAD_BYTES);
        bytes = Arrays.copyOf(bytes, (int) capacity);
    }

    private void unlessDone(CompletableFuture<Body> done, Runnable step) {
        try {
            if (!done.isDone()) {
                step.run();
            }
        } catch (Problem refusal) {
            bytes = new byte[0];
            done.completeExceptionally(refusal);
        }
    }
}
