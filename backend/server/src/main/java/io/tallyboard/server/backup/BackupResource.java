package io.tallyboard.server.backup;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.LocalHost;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Streams a backup while events go on coming in. */
@Path("/api/backup")
public class BackupResource {
    private static final String CHECKPOINT = "backup-in-progress";

    private final Shards shards;
    private final DataDirectory data;
    private final ShopFile shop;
    private final Semaphore oneAtATime = new Semaphore(1);

    BackupResource(Shards shards, DataDirectory data, ShopProfile profile) {
        this.shards = shards;
        this.data = data;
        this.shop = new ShopFile(ShopFile.FORMAT, profile.zone(), profile.currency());
    }

    @POST
    @Operation(summary = "A zip file of all events and settings so far, without tokens")
    public Response backUp(@Context RoutingContext request) {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        request.addEndHandler(result -> ended.complete(true));
        if (request.response().closed()) {
            ended.complete(true);
        }
        if (!(shards instanceof LocalHost host)) {
            throw new Problem(409, "A cluster's data lives in Kafka, so back up its topics, or use export.");
        }
        if (!oneAtATime.tryAcquire()) {
            throw new Problem(409, "Another backup is under way.");
        }
        java.nio.file.Path checkpoint = data.root().resolve(CHECKPOINT);
        Archive.Contents contents;
        try {
            // A crash may have left one behind.
            DataDirectory.delete(checkpoint);
            contents = new Archive.Contents(host.checkpoint(checkpoint));
        } catch (RuntimeException e) {
            oneAtATime.release();
            throw e;
        }
        // Whoever takes this finishes: the stream, or the end of a request whose client left before it could start.
        AtomicBoolean unclaimed = new AtomicBoolean(true);
        Runnable abandon = () -> {
            if (unclaimed.getAndSet(false)) {
                finish(checkpoint);
            }
        };
        var unused = ended.thenRunAsync(abandon);
        StreamingOutput archive = out -> {
            if (unclaimed.getAndSet(false)) {
                // Beside the writing, since a connection that was silent for so long would be closed.
                CompletableFuture<Void> verified =
                        CompletableFuture.runAsync(() -> host.verify(checkpoint, contents.acknowledged()));
                try {
                    Archive.write(shop, checkpoint, contents, verified, out);
                } finally {
                    verified.exceptionally(reportedAbove -> null).join();
                    finish(checkpoint);
                }
            }
        };
        return Response.ok(archive, "application/zip").build();
    }

    private void finish(java.nio.file.Path checkpoint) {
        try {
            DataDirectory.delete(checkpoint);
        } finally {
            oneAtATime.release();
        }
    }
}
