package io.tallyboard.core.window;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the best few of many: the largest values, ties by name. Rank only totals: a top 10 of top 10s is wrong. */
public final class Ranking<T> {
    public record Ranked<T>(String name, long value, T item) {}

    private final Comparator<Ranked<T>> bestFirst =
            Comparator.<Ranked<T>>comparingLong(Ranked::value).reversed().thenComparing(Ranked::name);
    private final PriorityQueue<Ranked<T>> worstFirst = new PriorityQueue<>(bestFirst.reversed());
    private final int size;

    public Ranking(int size) {
        this.size = size;
    }

    /** False if the value cannot place, which spares the caller from making its name. */
    public boolean mayPlace(long value) {
        return worstFirst.size() < size || value >= worstFirst.element().value();
    }

    public void offer(String name, long value, T item) {
        if (mayPlace(value)) {
            worstFirst.add(new Ranked<>(name, value, item));
            if (worstFirst.size() > size) {
                worstFirst.remove();
            }
        }
    }

    public List<Ranked<T>> best() {
        List<Ranked<T>> best = new ArrayList<>(worstFirst);
        best.sort(bestFirst);
        return best;
    }
}
