package io.tallyboard.server.shops;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.server.web.Problem;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Reads deliveries off the network, with room of their own so that bulk ingest cannot crowd them out. Anyone can send
 * one, and its signature is known only at its end. So room is taken as bytes come, and for a limited time.
 */
@Singleton
class Arrivals {
    static final int MAX_BYTES = 16 << 20;

    private static final long MAX_SECONDS = 30;

    /** A usual order is far smaller. One this small is let in even when large bodies have taken all the room. */
    static final int SMALL_BYTES = 128 << 10;

    private final long room = HeapShares.OF_THIS_PROCESS.deliveries();
    private final AtomicLong taken = new AtomicLong();
    private final Vertx vertx;

    Arrivals(Vertx vertx) {
        this.vertx = vertx;
    }

    /** Call {@link Arrival#release} when done with it, however that ends. */
    Arrival read(HttpServerRequest request) {
        Arrival arrival = new Arrival(request.getHeader(HttpHeaders.CONTENT_LENGTH));
        long timer = vertx.setTimer(
                TimeUnit.SECONDS.toMillis(MAX_SECONDS),
                id -> arrival.fail(new Problem(408, "The body did not arrive within " + MAX_SECONDS + " seconds.")));
        request.handler(arrival::append);
        request.exceptionHandler(e -> arrival.fail(new Problem(400, "The request was cut short.")));
        request.endHandler(ignored -> {
            vertx.cancelTimer(timer);
            arrival.end();
        });
        if ("100-continue".equalsIgnoreCase(request.getHeader(HttpHeaders.EXPECT))) {
            request.response().writeContinue();
        }
        request.resume();
        return arrival;
    }

    /** One body. After a failure, the rest of it is thrown away as it comes. */
    final class Arrival {
        private final CompletableFuture<byte[]> body = new CompletableFuture<>();
        private final AtomicLong held = new AtomicLong();
        private final long expected;
        private byte[] bytes = new byte[0];

        private Arrival(@Nullable String declaredBytes) {
            expected = declaredBytes == null ? MAX_BYTES : Math.min(MAX_BYTES, Long.parseLong(declaredBytes));
        }

        CompletableFuture<byte[]> body() {
            return body;
        }

        void release() {
            taken.addAndGet(-held.getAndSet(0));
        }

        private void append(Buffer chunk) {
            if (body.isDone()) {
                return;
            }
            long length = held.addAndGet(chunk.length());
            long inAll = taken.addAndGet(chunk.length());
            if (length > MAX_BYTES) {
                fail(new Problem(413, "A delivery may be at most " + (MAX_BYTES >> 20) + " MB."));
            } else if (inAll > (length > SMALL_BYTES ? room * 3 / 4 : room)) {
                fail(Problem.unavailable("Too many large deliveries are arriving at once."));
            } else {
                if (length > bytes.length) {
                    bytes = Arrays.copyOf(bytes, (int) Math.max(length, Math.min(expected, 2 * length)));
                }
                chunk.getBytes(bytes, (int) length - chunk.length());
            }
        }

        private void end() {
            byte[] whole = bytes.length <= held.get() ? bytes : Arrays.copyOf(bytes, (int) held.get());
            bytes = new byte[0];
            body.complete(whole);
        }

        private void fail(Problem problem) {
            bytes = new byte[0];
            body.completeExceptionally(problem);
        }
    }
}
