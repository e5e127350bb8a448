package io.tallyboard.bench.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Pairs of figures, one pair a round, printed as medians with their spread and the ratio within each round. */
public final class Comparison {
    private final String what;
    private final String ourName;
    private final String theirName;
    private final List<Double> ours = new ArrayList<>();
    private final List<Double> theirs = new ArrayList<>();
    private final List<Double> ratios = new ArrayList<>();

    public Comparison(String what, String ourName, String theirName) {
        this.what = what;
        this.ourName = ourName;
        this.theirName = theirName;
    }

    public void add(double our, double their) {
        ours.add(our);
        theirs.add(their);
        ratios.add(our / their);
    }

    public void print() {
        System.out.printf(
                "%s: %s %s; %s %s; ratio %s%n", what, ourName, spread(ours), theirName, spread(theirs), spread(ratios));
    }

    /** {@code median (least to most)} */
    public static String spread(List<Double> figures) {
        List<Double> sorted = figures.stream().sorted().toList();
        return "%s (%s to %s)"
                .formatted(format(median(figures)), format(sorted.get(0)), format(sorted.get(sorted.size() - 1)));
    }

    public static double median(List<Double> figures) {
        List<Double> sorted = figures.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static String format(double figure) {
        return String.format(Locale.ROOT, figure >= 100 ? "%,.0f" : "%.3g", figure);
    }
}
