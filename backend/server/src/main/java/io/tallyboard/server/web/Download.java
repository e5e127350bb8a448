package io.tallyboard.server.web;

import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;

/**
 * A streamed answer that is cut off if it fails part-way. Left to itself, Quarkus sometimes ends such an answer in good
 * order, and the client then takes a part for the whole.
 */
public record Download(RoutingContext request, StreamingOutput content) implements StreamingOutput {
    /** Completes when the answer has been sent, or its client has gone. */
    public static CompletableFuture<Boolean> endOf(RoutingContext request) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        request.addEndHandler(result -> ended.complete(true));
        if (request.response().closed()) {
            ended.complete(true);
        }
        return ended;
    }

    @Override
    public void write(OutputStream out) throws IOException {
        try {
            content.write(out);
        } catch (IOException | RuntimeException failure) {
            if (request.response().headWritten()) {
                request.request()
                        .connection()
                        .close()
                        .otherwiseEmpty()
                        .toCompletionStage()
                        .toCompletableFuture()
                        .join();
            }
            throw failure;
        }
    }
}
