package io.tallyboard.server.ingest;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.PackedBody;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Problem;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Takes a request from the network to the ledger: admit, read, parse beside the writer, record. */
@Singleton
class Ingest {
    /** Below this, parsing costs less than handing the body to another thread. */
    private static final int PARSE_IN_PLACE_BYTES = 16 * 1024;

    private final Admission admission;
    private final Recorder recorder;
    private final EventRules rules;
    private final Clock clock;
    private final ExecutorService parsers = Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(), work -> new Thread(work, "parser"));

    Ingest(Admission admission, Recorder recorder, ShopProfile profile, Clock clock) {
        this.admission = admission;
        this.recorder = recorder;
        this.rules = profile.rules();
        this.clock = clock;
    }

    CompletionStage<Receipt> take(HttpServerRequest request, Source source) {
        boolean zipped = isZipped(request);
        String type = typeOf(request);
        Admission.Ticket ticket = admission.ticket();
        return new Body(ticket)
                .read(request)
                .thenCompose(body -> {
                    long receivedAt = clock.millis();
                    boolean small = !zipped && body.length() <= PARSE_IN_PLACE_BYTES;
                    return CompletableFuture.supplyAsync(
                            () -> parse(body, zipped, type, source, receivedAt), small ? Runnable::run : parsers);
                })
                .thenCompose(recorder::record)
                .whenComplete((receipt, failure) -> ticket.release());
    }

    @PreDestroy
    void stop() {
        parsers.shutdown();
    }

    private Submission parse(Body body, boolean zipped, String type, Source source, long receivedAt) {
        if (zipped) {
            body.gunzip();
        }
        if (type.equals(PackedBody.MEDIA_TYPE)) {
            return new PackedBody(body.takeBytes(), body.length(), rules, source, receivedAt)
                    .read()
                    .orElseThrow(() -> new Problem(400, "The body is not packed events, though Content-Type says so."));
        }
        BodyReader reader = new BodyReader(body.takeBytes(), body.length(), rules, source, receivedAt);
        return type.contains("ndjson") || type.contains("jsonl") ? reader.readNdjson() : reader.readJson();
    }

    private static boolean isZipped(HttpServerRequest request) {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        return switch (encoding == null ? "identity" : encoding.toLowerCase(Locale.ROOT)) {
            case "identity" -> false;
            case "gzip", "x-gzip" -> true;
            default -> throw new Problem(415, "Content-Encoding must be gzip, or left out.");
        };
    }

    private static String typeOf(HttpServerRequest request) {
        String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
        return type == null ? "" : type.toLowerCase(Locale.ROOT);
    }
}
