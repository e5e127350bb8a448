package io.tallyboard.server.backup;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.ShopFile;
import io.tallyboard.server.ledger.LocalHost;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Download;
import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Streams a backup while events go on coming in. */
@Path("/api/backup")
public class BackupResource {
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
        if (!(shards instanceof LocalHost host)) {
            throw new Problem(409, "A cluster's data lives in Kafka, so back up its topics, or use export.");
        }
        if (!oneAtATime.tryAcquire()) {
            throw new Problem(409, "Another backup is under way.");
        }
        Backup backup;
        try {
            backup = new Backup(host, data, oneAtATime::release);
        } catch (RuntimeException e) {
            oneAtATime.release();
            throw e;
        }
        var unused = Download.endOf(request).thenRunAsync(backup::abandon);
        return Response.ok(new Download(request, out -> backup.writeTo(out, shop)), "application/zip")
                .build();
    }
}
