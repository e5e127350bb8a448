package io.tallyboard.core.dashboard;

import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.day.DaySummary;
import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

/** Asks for a shard's part of the summary of some days, both ends included. */
public record SummaryQuestion(LocalDate from, LocalDate to) implements Question<SummaryQuestion.Answer> {
    /** Sums over many days have no bound, so they are decimals. */
    public record Answer(Map<LocalDate, Totals> days, Map<String, BigDecimal> salesByCategory) {}

    @Override
    public Answer answer(Shard shard) {
        DayBooks books = shard.projection(DayBooks.class);
        Answer answer = new Answer(new HashMap<>(), new HashMap<>());
        long first = books.calendar().startOf(from);
        for (long day : books.days().subSet(first, true, books.calendar().startOf(to), true)) {
            DaySummary summary = books.summary(day);
            answer.days().put(books.calendar().dateOf(day), summary.totals());
            summary.salesByCategory(books.catalogue()).forEach((category, units) -> {
                answer.salesByCategory().merge(category, Money.decimal(units), BigDecimal::add);
            });
        }
        return answer;
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }
}
