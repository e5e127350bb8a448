package io.tallyboard.core.dashboard;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.day.DayFigures;
import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import java.util.Map;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a shard's part of the dashboard, counted to the end of the minute that holds {@code at}.
 *
 * @param category narrows the minutes' sales and the top products to one category
 */
public record DashboardQuestion(long at, @Nullable String category) implements Question<DashboardPartial> {
    static final int MINUTES_SHOWN = 60;
    static final int LONGEST_SLIDE_MINUTES = 60;
    static final int TOP_MINUTES = 30;
    static final int TOP_SIZE = 10;

    @Override
    public DashboardPartial answer(Shard shard) {
        DayBooks books = shard.projection(DayBooks.class);
        long today = books.calendar().startOf(at);
        long firstDay = books.calendar().startOf(minutesBack(MINUTES_SHOWN + LONGEST_SLIDE_MINUTES - 1));
        // Products can be cut to the best here only if nothing more will be added to them.
        boolean complete = shard.placement().count() == 1 && minutesBack(TOP_MINUTES) >= today;

        DashboardPartial partial = new DashboardPartial();
        NavigableSet<Long> days = books.days();
        for (long day : days.subSet(firstDay, true, today, true)) {
            DayFigures figures = books.figures(day);
            addMinutes(figures, day, books, partial);
            addTopTens(figures, books.catalogue(), complete ? TOP_SIZE : 0, partial);
            if (day == today) {
                partial.today = figures.totals(Long.MIN_VALUE, end());
                partial.todayByCategory = figures.salesByCategory(Long.MIN_VALUE, end(), books.catalogue());
                partial.lastOrderMinute = figures.lastOrderMinute(end());
            }
        }
        partial.intake = shard.intake().between(today, end());
        partial.firstDay = days.isEmpty() ? null : days.first();
        partial.latestDay = days.isEmpty() ? null : days.last();
        return partial;
    }

    @Override
    public Class<DashboardPartial> answerType() {
        return DashboardPartial.class;
    }

    long end() {
        return Minutes.startOf(at) + Minutes.MILLIS;
    }

    /** The start of the last {@code count} minutes, the current one included. */
    long minutesBack(int count) {
        return end() - count * Minutes.MILLIS;
    }

    private void addMinutes(DayFigures figures, long day, DayBooks books, DashboardPartial partial) {
        long from = minutesBack(MINUTES_SHOWN + LONGEST_SLIDE_MINUTES - 1);
        Map<Long, Totals> minutes = figures.minutes(from, end());
        if (category != null) {
            Map<Long, Long> narrowed = figures.salesByMinute(from, end(), category, books.catalogue());
            minutes.forEach((start, minute) -> minute.sales = narrowed.getOrDefault(start, 0L));
        }
        partial.addMinutes(minutes);

        long to = Math.min(end(), books.calendar().endOf(day));
        for (long minute = minutesBack(MINUTES_SHOWN); minute < to; minute += Minutes.MILLIS) {
            partial.presentByMinute.merge(minute, figures.presentAt(minute), Long::sum);
        }
    }

    private void addTopTens(DayFigures figures, Catalogue catalogue, int keep, DashboardPartial partial) {
        long from = minutesBack(TOP_MINUTES);
        DashboardPartial.addSums(partial.recentByCategory, figures.salesByCategory(from, end(), catalogue));
        DashboardPartial.addSums(
                partial.recentByProduct, figures.salesByProduct(from, end(), category, catalogue, keep));
    }
}
