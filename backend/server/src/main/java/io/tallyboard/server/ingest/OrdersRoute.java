package io.tallyboard.server.ingest;

import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import io.tallyboard.server.web.ProblemMapper;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * Where events come in. It is a plain route, described in {@code META-INF/openapi.yaml}: between large batches the
 * processor forgets the code of a request, and then each layer of Quarkus REST costs twenty times as much.
 */
@Singleton
class OrdersRoute {
    private static final int BEFORE_REST = 0;

    private final Ingest ingest;
    private final int statusWhenAllGood;

    OrdersRoute(Ingest ingest, Shards shards) {
        this.ingest = ingest;
        this.statusWhenAllGood = shards.isCluster() ? 202 : 200;
    }

    void install(@Observes Router router) {
        router.post("/api/orders").order(BEFORE_REST).handler(this::handle);
        router.routeWithRegex("/api/orders/?").order(BEFORE_REST + 1).handler(OrdersRoute::refuseMethod);
    }

    private static void refuseMethod(RoutingContext context) {
        context.response().putHeader(HttpHeaders.ALLOW, "POST");
        new Problem(405, "Events are sent with POST. To read them back, use /api/export.").sendTo(context);
    }

    /** The receipt comes on the ledger's writer thread, which has better things to do than write JSON. */
    private void handle(RoutingContext context) {
        Future.fromCompletionStage(take(context.request()), Vertx.currentContext())
                .onSuccess(receipt -> answer(context, receipt))
                .onFailure(failure -> ProblemMapper.problemOf(failure).sendTo(context));
    }

    private CompletionStage<Receipt> take(HttpServerRequest request) {
        try {
            return ingest.take(request, sourceOf(request));
        } catch (Problem refusal) {
            return CompletableFuture.failedStage(refusal);
        }
    }

    private void answer(RoutingContext context, Receipt receipt) {
        context.response()
                .setStatusCode(receipt.rejectedCount() == 0 ? statusWhenAllGood : 422)
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json;charset=UTF-8")
                .end(Buffer.buffer(Json.write(OrdersAnswer.of(receipt))));
    }

    private static Source sourceOf(HttpServerRequest request) {
        String source = request.getParam("source", "");
        if (!source.isEmpty() && !source.equals("import")) {
            throw Problem.invalid("source", "must be import, or left out");
        }
        return source.isEmpty() ? Source.LIVE : Source.IMPORT;
    }
}
