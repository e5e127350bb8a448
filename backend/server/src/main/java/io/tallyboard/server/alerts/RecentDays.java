package io.tallyboard.server.alerts;

import io.tallyboard.core.alert.OrderCurve;
import io.tallyboard.core.alert.OrderHistory;
import io.tallyboard.core.dashboard.Curve;
import io.tallyboard.core.dashboard.CurveQuestion;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.server.node.Shards;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The order history that the alert rules read. Asking for an old day's curve loads that day into a shard's memory, so
 * those are kept here, and asked for again only when their totals have changed.
 */
final class RecentDays {
    /** Longer than a shard keeps an unused day open, so that these reviews hold none in memory. */
    private static final Duration REVIEW_EVERY = Duration.ofMinutes(15);

    private static final Duration STRAGGLERS = Duration.ofHours(1);

    private final Shards shards;
    private final ZoneId zone;
    private final Map<LocalDate, long[]> curves = new HashMap<>();
    private Instant reviewed = Instant.MIN;

    RecentDays(Shards shards, ZoneId zone) {
        this.shards = shards;
        this.zone = zone;
    }

    /** Up to the second for the last hour and all of today. An import into older days may take a while to show. */
    OrderHistory history(Instant now) {
        if (now.isAfter(reviewed.plus(REVIEW_EVERY))) {
            review(now);
        }
        LocalDate today = dayOf(now);
        dayOf(now.minus(STRAGGLERS)).datesUntil(today.plusDays(1)).forEach(this::load);
        LocalDate first = today.minusDays(OrderHistory.DAYS);
        curves.keySet().removeIf(day -> day.isBefore(first));
        List<long[]> days = new ArrayList<>();
        for (LocalDate day = first; !day.isAfter(today); day = day.plusDays(1)) {
            days.add(curves.computeIfAbsent(day, this::emptyCurve));
        }
        return new OrderCurve(zone, startMinute(first), days);
    }

    /** Brings the earlier days up to date. */
    void review(Instant now) {
        LocalDate today = dayOf(now);
        SummaryQuestion earlierDays = new SummaryQuestion(today.minusDays(OrderHistory.DAYS), today.minusDays(1));
        for (Summary.Day day : Summary.merge(shards.ask(earlierDays)).days()) {
            long[] kept = curves.computeIfAbsent(day.day(), this::emptyCurve);
            if (Arrays.stream(kept).sum() != day.orders()) {
                load(day.day());
            }
        }
        reviewed = now;
    }

    private void load(LocalDate day) {
        curves.put(day, Curve.of(shards.ask(new CurveQuestion(day))).orders);
    }

    private long[] emptyCurve(LocalDate day) {
        return new long[(int) (startMinute(day.plusDays(1)) - startMinute(day))];
    }

    private long startMinute(LocalDate day) {
        return day.atStartOfDay(zone).toEpochSecond() / 60;
    }

    private LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, zone);
    }
}
