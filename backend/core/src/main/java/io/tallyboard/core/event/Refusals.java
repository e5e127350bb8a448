package io.tallyboard.core.event;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The refusals of one submission. All are counted; only so many are kept, so that junk cannot fill the heap. */
public final class Refusals {
    public static final int MAX_LISTED = 10_000;

    private final List<Refusal> listed = new ArrayList<>();
    private int count;

    public void add(Refusal refusal) {
        count++;
        if (listed.size() < MAX_LISTED) {
            listed.add(refusal);
        }
    }

    public void addAll(Refusals others) {
        others.listed.forEach(this::add);
        count += others.count - others.listed.size();
    }

    void truncate(int newCount) {
        count = newCount;
        listed.subList(Math.min(newCount, listed.size()), listed.size()).clear();
    }

    /** Counts refusals that were too many for their source to list. */
    public void countUnlisted(int unlisted) {
        count += unlisted;
    }

    public int count() {
        return count;
    }

    public List<Refusal> byLine() {
        if (listed.isEmpty()) {
            return List.of();
        }
        return listed.stream().sorted(Comparator.comparingLong(Refusal::line)).toList();
    }
}
