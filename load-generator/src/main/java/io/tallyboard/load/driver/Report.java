package io.tallyboard.load.driver;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run found. In snake_case, this is the JSON of {@code load --json}.
 *
 * @param driverCores the CPU that the driver itself used while sending; near 1, it may be the limit
 */
public record Report(
        String runId,
        Settings plan,
        Sent sent,
        @Nullable Percentiles answer,
        @Nullable Percentiles orderToViewer,
        Viewers viewers,
        double driverCores,
        Verdict verdict) {

    /** The rate is null when flat out. */
    public record Settings(
            String scenario, @Nullable Integer rate, double seconds, double warmUpSeconds, int batch, int connections) {
        static Settings of(Plan plan) {
            return new Settings(
                    plan.scenario().toString(),
                    plan.flatOut() ? null : plan.rate(),
                    plan.duration().toMillis() / 1000.0,
                    plan.warmUp().toMillis() / 1000.0,
                    plan.batch(),
                    plan.connections());
        }
    }

    /**
     * What went over the line.
     *
     * @param orders distinct orders, retries aside
     * @param busy answers of 429 or 503
     * @param failures requests that got no answer from the server, and were sent again
     * @param unsent events that were due, but that the server had no time for
     */
    public record Sent(
            long orders,
            long requests,
            double seconds,
            long ordersPerSecond,
            long accepted,
            long duplicates,
            long busy,
            long failures,
            long unsent) {}

    public record Percentiles(long samples, double p50Ms, double p90Ms, double p99Ms, double p999Ms, double maxMs) {}

    public record Viewers(int connected, long messages, int dropped, boolean sawAll) {}

    public record Verdict(boolean exact, Map<String, String> recount, List<Difference> differences) {}

    /** A figure by which the server's grew otherwise than the recount says. */
    public record Difference(String figure, String recount, String server) {}
}
