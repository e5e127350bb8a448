package io.tallyboard.server.live;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.dashboard.DashboardPart;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The time from an event's receipt until it is on disk, and until a push that includes it is sent. Receipt is kept in
 * whole milliseconds, so both read up to one too high.
 */
@Singleton
class Latencies implements DashboardPart {
    record Both(RecentLatency.Percentiles disk, RecentLatency.Percentiles push) {}

    private final Clock clock;
    private final RecentLatency disk = new RecentLatency();
    private final RecentLatency push = new RecentLatency();

    Latencies(Clock clock, MeterRegistry registry) {
        this.clock = clock;
        register(registry, "disk", disk);
        register(registry, "push", push);
    }

    void stored(List<Receipt> receipts) {
        record(receipts, disk);
    }

    void pushed(List<Receipt> receipts) {
        record(receipts, push);
    }

    @Override
    public String key() {
        return "latency";
    }

    @Override
    public Object value(Dashboard dashboard) {
        return new Both(disk.percentiles(clock.millis()), push.percentiles(clock.millis()));
    }

    private void record(List<Receipt> receipts, RecentLatency latency) {
        Instant now = clock.instant();
        long nowMicros = ChronoUnit.MICROS.between(Instant.EPOCH, now);
        for (Receipt receipt : receipts) {
            if (receipt.accepted() > 0) {
                latency.record(now.toEpochMilli(), nowMicros - receipt.receivedAt() * 1000, receipt.accepted());
            }
        }
    }

    private void register(MeterRegistry registry, String stage, RecentLatency latency) {
        gauge(latency, RecentLatency.Percentiles::p50)
                .tags("until", stage, "quantile", "0.5")
                .register(registry);
        gauge(latency, RecentLatency.Percentiles::p99)
                .tags("until", stage, "quantile", "0.99")
                .register(registry);
    }

    private Gauge.Builder<?> gauge(RecentLatency latency, Function<RecentLatency.Percentiles, @Nullable Double> pick) {
        return Gauge.builder("tallyboard.latency", () -> {
                    Double millis = pick.apply(latency.percentiles(clock.millis()));
                    return millis == null ? Double.NaN : millis / 1000;
                })
                .baseUnit("seconds");
    }
}
