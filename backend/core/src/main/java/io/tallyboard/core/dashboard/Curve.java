package io.tallyboard.core.dashboard;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Mergeable;
import java.util.List;

/** One day in columns, with a place for each of its minutes. Buyers and visitors are those first seen in that minute. */
public final class Curve implements Mergeable<Curve> {
    public final long start;
    public final long end;
    public long[] sales;
    public long[] refunds;
    public long[] orders;
    public long[] buyers;
    public long[] visitors;
    /** The distinct users of the five minutes that end with each. */
    public long[] present;

    @JsonCreator
    public Curve(@JsonProperty("start") long start, @JsonProperty("end") long end) {
        this.start = start;
        this.end = end;
        int minutes = (int) ((end - start + Minutes.MILLIS - 1) / Minutes.MILLIS);
        sales = new long[minutes];
        refunds = new long[minutes];
        orders = new long[minutes];
        buyers = new long[minutes];
        visitors = new long[minutes];
        present = new long[minutes];
    }

    public static Curve of(List<Curve> answers) {
        Curve sum = new Curve(answers.get(0).start, answers.get(0).end);
        answers.forEach(sum::merge);
        return sum;
    }

    @Override
    public void merge(Curve other) {
        for (int minute = 0; minute < sales.length; minute++) {
            sales[minute] += other.sales[minute];
            refunds[minute] += other.refunds[minute];
            orders[minute] += other.orders[minute];
            buyers[minute] += other.buyers[minute];
            visitors[minute] += other.visitors[minute];
            present[minute] += other.present[minute];
        }
    }

    void set(long minuteStart, Totals totals) {
        int minute = (int) ((minuteStart - start) / Minutes.MILLIS);
        sales[minute] = totals.sales;
        refunds[minute] = totals.refunds;
        orders[minute] = totals.orders;
        buyers[minute] = totals.buyers;
        visitors[minute] = totals.visitors;
    }
}
