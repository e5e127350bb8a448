package io.tallyboard.load.driver;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.load.api.ServerApi;
import io.tallyboard.load.driver.Report.Sent;
import io.tallyboard.load.driver.Report.Verdict;
import io.tallyboard.load.shop.Catalogue;
import io.vertx.core.AbstractVerticle;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One run of the load driver: note the server's figures, seat the viewers, send, and hold the figures to a recount. */
public final class LoadRun {
    /** Viewers, and a cluster's figures, trail the answers by a little. */
    private static final Duration SETTLE = Duration.ofSeconds(15);

    private final ServerApi server;
    private final Plan plan;
    private final Consumer<String> progress;
    private final Duration settle;

    public LoadRun(ServerApi server, Plan plan, Consumer<String> progress) {
        this(server, plan, progress, SETTLE);
    }

    LoadRun(ServerApi server, Plan plan, Consumer<String> progress, Duration settle) {
        this.settle = settle;
        this.server = server;
        this.plan = plan;
        this.progress = progress;
    }

    public Report run() throws IOException, InterruptedException {
        // One loop sends and the other watches, so that a wave of updates cannot hold up the schedule.
        Vertx vertx = Vertx.vertx(new VertxOptions()
                .setEventLoopPoolSize(2)
                .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
        try {
            return run(vertx);
        } finally {
            await(vertx.close());
        }
    }

    private Report run(Vertx vertx) throws IOException, InterruptedException {
        JsonNode shop = server.get("/api/dashboard");
        ZoneId zone = ZoneId.of(shop.path("zone").asText());
        String summary = summaryPath(LocalDate.parse(shop.path("day").asText()));
        Figures before = Figures.of(server.get(summary));

        String runId = "load-" + Long.toString(new SecureRandom().nextLong(1L << 40), 36);
        Recount recount = new Recount(zone);
        Traffic traffic =
                new Traffic(plan, runId, new Catalogue(shop.path("currency").asText()), recount);
        Timings answers = new Timings();
        Timings sightings = new Timings();
        Audience audience = new Audience(vertx, server, plan.viewers(), sightings);
        onNextLoop(vertx, audience::connect);

        waitForStart(zone);
        progress.accept("Sending for " + plan.duration().toMillis() / 1000.0 + " s; ids start with " + runId);
        Duration cpuBefore = cpuTime();
        Sent sent = onNextLoop(vertx, () -> new Sender(vertx, server, plan, traffic, audience, answers).run());
        double driverCores = Math.round(cpuTime().minus(cpuBefore).toMillis() / sent.seconds() / 10) / 100.0;

        Instant deadline = Instant.now().plus(settle);
        while (!audience.hasSeenAll() && Instant.now().isBefore(deadline)) {
            Thread.sleep(20);
        }
        Verdict verdict = recount.figures().against(before, Figures.of(server.get(summary)));
        while (!verdict.exact() && Instant.now().isBefore(deadline)) {
            Thread.sleep(250);
            verdict = recount.figures().against(before, Figures.of(server.get(summary)));
        }
        return new Report(
                runId,
                Report.Settings.of(plan),
                sent,
                answers.percentiles(),
                sightings.percentiles(),
                audience.outcome(),
                driverCores,
                verdict);
    }

    /** Stragglers may land in yesterday, and the run may outlast today. */
    private String summaryPath(LocalDate today) {
        return "/api/summary?from=" + today.minusDays(1) + "&to="
                + today.plusDays(plan.duration().toDays() + 2);
    }

    private void waitForStart(ZoneId zone) throws InterruptedException {
        Instant now = Instant.now();
        Duration wait = Duration.between(now, plan.start(now, zone));
        if (!wait.isZero()) {
            progress.accept("Waiting " + wait.toSeconds() + " s, so that the peak falls on the shop's midnight");
            Thread.sleep(wait.toMillis());
        }
    }

    private static Duration cpuTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    /** Starts work on an event loop of its own, which each deployed verticle is given in turn, and waits for it. */
    private static <T> T onNextLoop(Vertx vertx, Supplier<Future<T>> work) throws IOException, InterruptedException {
        CompletableFuture<T> result = new CompletableFuture<>();
        await(vertx.deployVerticle(new AbstractVerticle() {
            @Override
            public void start() {
                context.exceptionHandler(result::completeExceptionally);
                work.get().onSuccess(result::complete).onFailure(result::completeExceptionally);
            }
        }));
        return await(result);
    }

    private static <T> T await(Future<T> future) throws IOException, InterruptedException {
        return await(future.toCompletionStage().toCompletableFuture());
    }

    private static <T> T await(CompletableFuture<T> future) throws IOException, InterruptedException {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }
}
