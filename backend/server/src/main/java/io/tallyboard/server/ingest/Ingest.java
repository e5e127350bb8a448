package io.tallyboard.server.ingest;

import io.tallyboard.core.event.EventRules;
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
        boolean ndjson = isNdjson(request);
        Admission.Ticket ticket = admission.ticket();
        return new Body(ticket)
                .read(request)
                .thenCompose(body -> {
                    long receivedAt = clock.millis();
                    boolean small = !zipped && body.length() <= PARSE_IN_PLACE_BYTES;
                    return CompletableFuture.supplyAsync(
                            () -> parse(body, zipped, ndjson, source, receivedAt), small ? Runnable::run : parsers);
                })
                .thenCompose(recorder::record)
                .whenComplete((receipt, failure) -> ticket.release());
    }

    @PreDestroy
    void stop() {
        parsers.shutdown();
    }

    private Submission parse(Body body, boolean zipped, boolean ndjson, Source source, long receivedAt) {
        if (zipped) {
            body.gunzip();
        }
        BodyReader reader = new BodyReader(body.bytes(), body.length(), rules, source, receivedAt);
        return ndjson ? reader.readNdjson() : reader.readJson();
    }

    private static boolean isZipped(HttpServerRequest request) {
        String encoding = request.getHeader(HttpHeaders.CONTENT_ENCODING);
        return switch (encoding == null ? "identity" : encoding.toLowerCase(Locale.ROOT)) {
            case "identity" -> false;
            case "gzip", "x-gzip" -> true;
            default -> throw new Problem(415, "Content-Encoding must be gzip, or left out.");
        };
    }

    private static boolean isNdjson(HttpServerRequest request) {
        String type = request.getHeader(HttpHeaders.CONTENT_TYPE);
        String lower = type == null ? "" : type.toLowerCase(Locale.ROOT);
        return lower.contains("ndjson") || lower.contains("jsonl");
    }
}
