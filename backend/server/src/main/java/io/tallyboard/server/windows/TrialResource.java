package io.tallyboard.server.windows;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.LazyList;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.live.Preview;
import io.tallyboard.core.window.offline.Evaluation;
import io.tallyboard.core.window.query.WindowReader;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import io.tallyboard.server.catalogue.StoredCatalogue;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Room;
import io.tallyboard.server.web.Upload;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Trying a definition out. Nothing is stored. */
@Path("/api/windows")
public class TrialResource {
    private static final Upload.Limit EVALUATION_LIMIT = new Upload.Limit(
            EvaluationBody.MAX_BYTES, "The body is over 64 MB. Run more from a file, with `tallyboard window`.");

    /** An engine at its limit, and the most rows that a trial may give. */
    private static final long HEAP_PER_TRIAL = HeapShares.OF_THIS_PROCESS.trial() + (48L << 20);

    private final Shards shards;
    private final Room room;
    private final ShopProfile profile;
    private final StoredCatalogue catalogue;
    private final Clock clock;

    TrialResource(Shards shards, Room room, ShopProfile profile, StoredCatalogue catalogue, Clock clock) {
        this.shards = shards;
        this.room = room;
        this.profile = profile;
        this.catalogue = catalogue;
        this.clock = clock;
    }

    @POST
    @Path("/evaluate")
    @Operation(summary = "Run the body's window over its orders, in the order given, and show every firing")
    public Map<String, Object> evaluate(
            @HeaderParam("Content-Length") long declaredBytes, InputStream body, @Context RoutingContext request)
            throws IOException {
        try (Upload upload = Upload.of(body, declaredBytes, EVALUATION_LIMIT)) {
            return room.answer(request, HEAP_PER_TRIAL + Files.size(upload.file()), () -> {
                EvaluationBody given = EvaluationBody.read(upload.file(), profile.rules(), clock.millis());
                return Evaluation.of(
                        given.window(), given.orders(), catalogue.get().categoryByProduct());
            });
        }
    }

    @POST
    @Path("/preview")
    @Operation(summary = "The newest windows that a definition makes of the newest events")
    public Map<String, Object> preview(InputStream body) throws IOException {
        JsonNode json = JsonBodies.definition(body);
        Definition definition = NamedWindow.check(json, shards.isCluster());
        try (Room.Claim claim = room.claim()) {
            claim.await(HEAP_PER_TRIAL);
            List<Row> rows = previewRows(json, definition);
            Columns columns = new Columns(definition);
            return Map.of("results", LazyList.of(rows.size(), i -> columns.toMap(rows.get(i))));
        }
    }

    private List<Row> previewRows(JsonNode json, Definition definition) {
        long now = clock.millis();
        long horizon = WindowReader.horizon(definition, now);
        List<Preview.Answer> answers = shards.ask(new Preview(json, horizon, now));
        for (Preview.Answer answer : answers) {
            if (answer.problem() != null) {
                throw new InvalidField("window", "cannot be previewed: " + answer.problem());
            }
        }
        List<Row> rows =
                Rows.merged(answers.stream().map(Preview.Answer::blocks).toList());
        long from = answers.stream().mapToLong(Preview.Answer::from).max().orElseThrow();
        rows.removeIf(row -> row.start() < from);
        return newest(Rows.ranked(rows, definition.top()));
    }

    private static List<Row> newest(List<Row> rows) {
        List<Long> starts = rows.stream().map(Row::start).distinct().toList();
        long first = starts.size() > Preview.WINDOWS ? starts.get(starts.size() - Preview.WINDOWS) : Long.MIN_VALUE;
        return rows.stream()
                .skip(Math.max(0, rows.size() - WindowReader.PAGE_ROWS))
                .filter(row -> row.start() >= first)
                .toList();
    }
}
