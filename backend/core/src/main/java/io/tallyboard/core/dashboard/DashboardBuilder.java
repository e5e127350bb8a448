package io.tallyboard.core.dashboard;

import static io.tallyboard.core.dashboard.DashboardQuestion.MINUTES_SHOWN;
import static io.tallyboard.core.dashboard.DashboardQuestion.TOP_SIZE;

import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.Ranking;
import io.tallyboard.core.window.Ranking.Ranked;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Merges the shards' answers, and only then ranks, slides and divides. */
public final class DashboardBuilder {
    private static final int MAX_SHARES = 100;
    private static final String REST = "Other";

    private final DashboardQuestion question;
    private final DashboardPartial sums = new DashboardPartial();
    private final Panes<Totals> minutes = new Panes<>(new Grid.Fixed(Minutes.MILLIS, 0), Totals::new);

    public DashboardBuilder(DashboardQuestion question, List<DashboardPartial> answers) {
        this.question = question;
        answers.forEach(sums::merge);
        sums.minutes.forEach((start, minute) -> minutes.at(start).merge(minute));
    }

    public Dashboard build(ZoneId zone, String currency) {
        Grid.Days calendar = new Grid.Days(zone);
        Long lastOrderMinute = sums.lastOrderMinute;
        return new Dashboard(
                Instant.ofEpochMilli(question.at()),
                calendar.dateOf(question.at()),
                zone.getId(),
                currency,
                today(),
                minutes(),
                top(sums.recentByCategory),
                top(sums.recentByProduct),
                shares(),
                sessions(),
                sums.intake,
                dateOf(sums.firstDay, calendar),
                dateOf(sums.latestDay, calendar),
                lastOrderMinute == null ? null : Instant.ofEpochMilli(lastOrderMinute));
    }

    private Dashboard.Today today() {
        Totals today = sums.today;
        return new Dashboard.Today(
                Money.format(today.sales),
                today.orders,
                today.buyers,
                today.visitors,
                Money.format(Money.mean(today.sales, today.orders)),
                Money.format(today.refunds),
                Money.format(today.sales - today.refunds));
    }

    private List<Dashboard.Minute> minutes() {
        List<Dashboard.Minute> shown = new ArrayList<>();
        for (long start = question.minutesBack(MINUTES_SHOWN); start < question.end(); start += Minutes.MILLIS) {
            Totals minute = minutes.at(start);
            shown.add(new Dashboard.Minute(
                    Instant.ofEpochMilli(start),
                    Money.format(minute.sales),
                    minute.orders,
                    slidingSales(start, 5),
                    slidingSales(start, 10),
                    slidingSales(start, 20),
                    slidingSales(start, DashboardQuestion.LONGEST_SLIDE_MINUTES),
                    sums.presentByMinute.getOrDefault(start, 0L),
                    stateOf(start, minute)));
        }
        return shown;
    }

    private String slidingSales(long lastMinute, int length) {
        long end = lastMinute + Minutes.MILLIS;
        return Money.format(minutes.mergeInto(new Totals(), end - length * Minutes.MILLIS, end).sales);
    }

    private String stateOf(long start, Totals minute) {
        if (question.at() < Minutes.settlesAt(start)) {
            return "open";
        }
        return minute.lateOrders != 0 || minute.lateSales != 0 ? "corrected" : "settled";
    }

    private static List<Dashboard.Sales> top(Map<String, Long> sales) {
        return best(sales, TOP_SIZE).stream()
                .map(ranked -> new Dashboard.Sales(ranked.name(), Money.format(ranked.value())))
                .toList();
    }

    /** The shares are rounded together, so that they add up to exactly 1 as the sales add up to the GMV. */
    private List<Dashboard.Share> shares() {
        List<Ranked<String>> rows = best(sums.todayByCategory, MAX_SHARES);
        if (rows.isEmpty()) {
            return List.of();
        }
        long rest = sums.today.sales - rows.stream().mapToLong(Ranked::value).sum();
        if (rest > 0) {
            rows.add(new Ranked<>(REST, rest, REST));
        }
        long[] parts = Money.apportion(
                Money.ONE, rows.stream().mapToLong(Ranked::value).toArray());
        List<Dashboard.Share> shares = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Ranked<String> row = rows.get(i);
            shares.add(new Dashboard.Share(
                    row.name(), Money.format(row.value()), Money.decimal(parts[i]), i == MAX_SHARES));
        }
        return shares;
    }

    private Dashboard.Sessions sessions() {
        Totals today = sums.today;
        long active = sums.presentByMinute.getOrDefault(question.minutesBack(1), 0L);
        double count = (double) Math.max(1, today.sessions);
        return new Dashboard.Sessions(
                today.sessions, active, today.sessionMillis / 1000.0 / count, today.sessionEvents / count);
    }

    private static List<Ranked<String>> best(Map<String, Long> sales, int count) {
        Ranking<String> ranking = new Ranking<>(count);
        sales.forEach((name, units) -> ranking.offer(name, units, name));
        return ranking.best();
    }

    private static @Nullable LocalDate dateOf(@Nullable Long time, Grid.Days calendar) {
        return time == null ? null : calendar.dateOf(time);
    }
}
