package io.tallyboard.server.imports;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.common.annotation.Blocking;
import io.tallyboard.core.shop.Shop;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.orders.OrderFile;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.shops.ConnectedShops;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.Room;
import io.tallyboard.server.web.Upload;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.Semaphore;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Order files, uploaded whole. */
@jakarta.ws.rs.Path("/api/imports")
@Produces(MediaType.APPLICATION_JSON)
public class ImportResource {
    private static final Upload.Limit LIMIT = new Upload.Limit(
            1L << 30, "The file is over 1 GB. Gzip it, or load it with `tallyboard import`, which has no limit.");

    private static final long HEAP_PER_FILE = 80L << 20;

    private final Room room;
    private final Recorder recorder;
    private final ShopProfile profile;
    private final Clock clock;
    private final ConnectedShops connected;
    /** Reading a file takes a core and some heap from the live figures, so only one is read at a time. */
    private final Semaphore turn = new Semaphore(1, true);

    ImportResource(Room room, Recorder recorder, ShopProfile profile, Clock clock, ConnectedShops connected) {
        this.room = room;
        this.connected = connected;
        this.recorder = recorder;
        this.profile = profile;
        this.clock = clock;
    }

    @GET
    @jakarta.ws.rs.Path("/shop")
    @Operation(summary = "The zone, currency and rates by which a client should read a file for this shop")
    public ShopProfile shop() {
        return profile;
    }

    @POST
    @Blocking
    @Operation(
            summary = "Read an order file, sent as the body, and store it unless `dry_run` is true",
            description = "CSV, TSV, XLSX, JSON or NDJSON, gzipped or not, of at most 1 GB. Sending it again is safe.")
    public ImportReport upload(
            @BeanParam UploadOptions query, @HeaderParam("Content-Length") long declaredBytes, InputStream body)
            throws IOException {
        FileOptions options = query.fileOptions();
        Recorder destination = query.isDryRun() ? null : batch -> recorder.record(batch.receivedAt(clock.millis()));
        try (Upload upload = Upload.of(body, declaredBytes, LIMIT)) {
            return read(upload.file(), options, destination);
        }
    }

    private ImportReport read(Path upload, FileOptions options, @Nullable Recorder destination) {
        turn.acquireUninterruptibly();
        try (Room.Claim unusedClaim = room.claimToRead(new InputFile(upload, UTF_8), HEAP_PER_FILE);
                OrderFile file = OrderFile.read(upload, options, profile.rules(), Sequence.BY_TIME)) {
            ShopifyExports.check(file, () -> connected.hasDelivered(Shop.SHOPIFY));
            return ImportReport.of(file, destination, profile.queuesEvents(), share -> {});
        } catch (FileProblem problem) {
            throw new Problem(400, String.valueOf(problem.getMessage())).with("columns", problem.columns());
        } finally {
            turn.release();
        }
    }
}
