package io.tallyboard.load.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.driver.Report.Sent;
import io.tallyboard.load.driver.Traffic.Batch;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.PoolOptions;
import io.vertx.core.http.RequestOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;

/** Posts the batches as they fall due, one at a time on each connection. All of it runs on one event loop. */
final class Sender {
    /** How long past the end a sender that is behind goes on catching up. */
    private static final Duration CATCH_UP = Duration.ofSeconds(5);

    /** How long past the end a batch is still resent. One that is never answered leaves the recount in doubt. */
    private static final Duration GIVE_UP = Duration.ofSeconds(60);

    private static final Duration AFTER_FAILURE = Duration.ofMillis(250);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Vertx vertx;
    private final Plan plan;
    private final Traffic traffic;
    private final Audience audience;
    private final Schedule schedule;
    private final URI address;
    private final RequestOptions post;
    private final HttpClient http;
    private final Timings answers;
    private final Promise<Sent> done = Promise.promise();
    private final long startNanos = System.nanoTime();
    private final long startMillis = System.currentTimeMillis();

    private boolean timerSet;
    private int inFlight;
    private long orders;
    private long requests;
    private long accepted;
    private long duplicates;
    private long busy;
    private long failures;
    private String lastTrouble = "no answer";

    Sender(Vertx vertx, ServerApi server, Plan plan, Traffic traffic, Audience audience, Timings answers) {
        this.vertx = vertx;
        this.plan = plan;
        this.traffic = traffic;
        this.audience = audience;
        this.answers = answers;
        this.schedule = new Schedule(plan);
        this.address = server.address("/api/orders");
        this.post = new RequestOptions()
                .setMethod(HttpMethod.POST)
                .setAbsoluteURI(address.toString())
                .putHeader("Authorization", server.authorization())
                .putHeader("Content-Type", ServerApi.NDJSON);
        this.http =
                vertx.createHttpClient(new HttpClientOptions(), new PoolOptions().setHttp1MaxSize(plan.connections()));
    }

    Future<Sent> run() {
        vertx.setTimer(
                plan.duration().plus(GIVE_UP).toMillis(),
                id -> done.tryFail(new IOException(
                        "gave up on " + inFlight + " requests to " + address + "; last trouble: " + lastTrouble)));
        sendWhatIsDue();
        return done.future();
    }

    private void sendWhatIsDue() {
        while (inFlight < plan.connections() && hasMore()) {
            long dueNanos = plan.flatOut() ? elapsedNanos() : schedule.dueNanos();
            long earlyNanos = dueNanos - elapsedNanos();
            if (earlyNanos > 0) {
                wakeIn(earlyNanos);
                return;
            }
            if (!plan.flatOut()) {
                schedule.advance();
            }
            dispatch(dueNanos);
        }
        if (inFlight == 0) {
            finish();
        }
    }

    private boolean hasMore() {
        if (done.future().isComplete()) {
            return false;
        }
        if (plan.flatOut()) {
            return elapsedNanos() < plan.duration().toNanos();
        }
        return schedule.hasNext()
                && elapsedNanos() < plan.duration().plus(CATCH_UP).toNanos();
    }

    private void wakeIn(long nanos) {
        if (!timerSet) {
            timerSet = true;
            vertx.setTimer(nanos / 1_000_000 + 1, id -> {
                timerSet = false;
                sendWhatIsDue();
            });
        }
    }

    private void dispatch(long dueNanos) {
        double progress = (double) dueNanos / plan.duration().toNanos();
        Batch batch = traffic.next(startMillis + dueNanos / 1_000_000, progress);
        boolean timed = dueNanos >= plan.warmUp().toNanos();
        Request request = new Request(batch.body(), startNanos + dueNanos, timed ? batch.newOrders() : 0);
        orders += batch.newOrders();
        requests++;
        inFlight++;
        audience.expect(new Audience.Mark(orders, request.dueNanos(), request.timedOrders()));
        send(request);
    }

    private void send(Request request) {
        http.request(post)
                .compose(call -> call.send(request.body())
                        .compose(response -> response.body().map(body -> new Answer(response, body))))
                .onSuccess(answer -> onAnswer(request, answer))
                .onFailure(failure -> onFailure(request, failure.toString()));
    }

    private void onAnswer(Request request, Answer answer) {
        int status = answer.head().statusCode();
        if (ServerApi.isBusy(status)) {
            busy++;
            lastTrouble = "status " + status;
            resend(request, ServerApi.retryAfter(answer.head().getHeader("Retry-After")));
        } else if (status == 502 || status == 504) {
            onFailure(request, "status " + status);
        } else if (status / 100 == 2) {
            onStored(request, answer.body());
        } else {
            done.tryFail(ServerApi.refusal(address, status, answer.body().toString()));
        }
    }

    private void onStored(Request request, Buffer body) {
        answers.record(request.dueNanos(), System.nanoTime(), request.timedOrders());
        try {
            JsonNode counts = JSON.readTree(body.getBytes());
            accepted += counts.path("accepted").asLong();
            duplicates += counts.path("duplicates").asLong();
        } catch (IOException e) {
            done.tryFail(e);
        }
        inFlight--;
        sendWhatIsDue();
    }

    /** The server may or may not have stored the batch. Resending is safe either way, which the verdict then proves. */
    private void onFailure(Request request, String trouble) {
        failures++;
        lastTrouble = trouble;
        resend(request, AFTER_FAILURE);
    }

    private void resend(Request request, Duration wait) {
        if (!done.future().isComplete()) {
            vertx.setTimer(Math.max(1, wait.toMillis()), id -> send(request));
        }
    }

    private void finish() {
        long millis = Math.max(elapsedNanos(), plan.duration().toNanos()) / 1_000_000;
        double seconds = millis / 1e3;
        long unsent = plan.flatOut() ? 0 : schedule.abandon();
        done.tryComplete(new Sent(
                orders, requests, seconds, Math.round(orders / seconds), accepted, duplicates, busy, failures, unsent));
    }

    private long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    private record Request(Buffer body, long dueNanos, int timedOrders) {}

    private record Answer(HttpClientResponse head, Buffer body) {}
}
