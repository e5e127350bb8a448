package io.tallyboard.core.dashboard;

import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Money;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The totals of some days, as users get them. */
public record Summary(
        String gmv, String refunds, String net, long orders, List<Dashboard.Sales> categories, List<Day> days) {

    public record Day(LocalDate day, String gmv, String refunds, String net, long orders, long buyers) {}

    public static Summary merge(List<SummaryQuestion.Answer> answers) {
        SortedMap<LocalDate, Totals> days = new TreeMap<>();
        Map<String, BigDecimal> categories = new HashMap<>();
        for (SummaryQuestion.Answer answer : answers) {
            answer.days()
                    .forEach((date, totals) ->
                            days.computeIfAbsent(date, key -> new Totals()).merge(totals));
            answer.salesByCategory().forEach((name, sales) -> categories.merge(name, sales, BigDecimal::add));
        }
        return of(days, categories);
    }

    public static Summary of(SortedMap<LocalDate, Totals> days, Map<String, BigDecimal> salesByCategory) {
        BigDecimal gmv = sum(days, day -> day.sales);
        BigDecimal refunds = sum(days, day -> day.refunds);
        return new Summary(
                Money.format(gmv),
                Money.format(refunds),
                Money.format(gmv.subtract(refunds)),
                days.values().stream().mapToLong(day -> day.orders).sum(),
                largestFirst(salesByCategory),
                days.entrySet().stream()
                        .filter(day -> day.getValue().events > 0)
                        .map(day -> dayOf(day.getKey(), day.getValue()))
                        .toList());
    }

    private static Day dayOf(LocalDate date, Totals day) {
        String net = Money.format(day.sales - day.refunds);
        return new Day(date, Money.format(day.sales), Money.format(day.refunds), net, day.orders, day.buyers);
    }

    private static List<Dashboard.Sales> largestFirst(Map<String, BigDecimal> sales) {
        return sales.entrySet().stream()
                .sorted(Map.Entry.<String, BigDecimal>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(category -> new Dashboard.Sales(category.getKey(), Money.format(category.getValue())))
                .toList();
    }

    private static BigDecimal sum(Map<LocalDate, Totals> days, ToLongFunction<Totals> units) {
        return days.values().stream()
                .map(day -> Money.decimal(units.applyAsLong(day)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
