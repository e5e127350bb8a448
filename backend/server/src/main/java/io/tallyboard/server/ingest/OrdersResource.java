package io.tallyboard.server.ingest;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Where events come in. */
@Path("/api/orders")
public class OrdersResource {
    private static final String EXAMPLE =
            "{\"order_id\":\"A-1001\",\"timestamp\":\"now\",\"user_id\":\"u42\",\"category\":\"Food\",\"amount\":12.60}";

    /** {@code unlisted} says how many more were refused than {@code rejected} has room for. */
    public record Answer(
            int accepted,
            int duplicates,
            List<Refusal> rejected,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) int unlisted) {}

    private final Ingest ingest;
    private final int statusWhenAllGood;

    OrdersResource(Ingest ingest, Shards shards) {
        this.ingest = ingest;
        this.statusWhenAllGood = shards.isCluster() ? 202 : 200;
    }

    @POST
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(
            summary = "Send orders, refunds and activity",
            description = "Answers once the events are on disk: 200, or 422 if some were refused. Resending is safe.")
    @RequestBody(
            content = {
                @Content(mediaType = MediaType.APPLICATION_JSON, example = EXAMPLE),
                @Content(mediaType = "application/x-ndjson", example = EXAMPLE)
            })
    public CompletionStage<RestResponse<Answer>> send(
            @QueryParam("source") @Nullable String source, HttpServerRequest request) {
        // The receipt comes on the ledger's writer thread, which has better things to do than write JSON.
        Context eventLoop = Vertx.currentContext();
        return ingest.take(request, sourceOf(source))
                .thenApplyAsync(this::answer, work -> eventLoop.runOnContext(ignored -> work.run()));
    }

    private RestResponse<Answer> answer(Receipt receipt) {
        int unlisted = receipt.rejectedCount() - receipt.rejected().size();
        Answer answer = new Answer(receipt.accepted(), receipt.duplicates(), receipt.rejected(), unlisted);
        int status = receipt.rejectedCount() == 0 ? statusWhenAllGood : 422;
        return RestResponse.ResponseBuilder.<Answer>create(status)
                .entity(answer)
                .build();
    }

    private static Source sourceOf(@Nullable String source) {
        if (source != null && !source.equals("import")) {
            throw Problem.invalid("source", "must be import, or left out");
        }
        return source == null ? Source.LIVE : Source.IMPORT;
    }
}
