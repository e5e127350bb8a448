package io.tallyboard.core.dashboard;

import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.day.DayFigures;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import java.time.LocalDate;

/** Asks for a shard's part of one day, minute by minute. */
public record CurveQuestion(LocalDate day) implements Question<Curve> {
    @Override
    public Curve answer(Shard shard) {
        DayBooks books = shard.projection(DayBooks.class);
        long dayStart = books.calendar().startOf(day);
        Curve curve = new Curve(Minutes.startOf(dayStart), books.calendar().endOf(dayStart));
        if (books.days().contains(dayStart)) {
            DayFigures figures = books.figures(dayStart);
            figures.minutes(curve.start, curve.end).forEach(curve::set);
            for (int minute = 0; minute < curve.present.length; minute++) {
                curve.present[minute] = figures.presentAt(curve.start + minute * Minutes.MILLIS);
            }
        }
        return curve;
    }

    @Override
    public Class<Curve> answerType() {
        return Curve.class;
    }
}
