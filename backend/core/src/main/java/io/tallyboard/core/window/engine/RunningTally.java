package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.result.Collected;
import io.tallyboard.core.window.result.Distribution;
import io.tallyboard.core.window.result.Summary;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One key's sliding window. Each cell is added once as the window reaches it and deducted once as it leaves, so the
 * work does not grow with the number of windows that hold the cell.
 */
final class RunningTally implements Summary {
    private static final int OWN_BYTES = 160;
    private static final int BYTES_PER_USER = 20;

    /** Oldest first. */
    private final Deque<Cell> cells = new ArrayDeque<>(2);

    /** How many of the cells each user is in. Null where the key is the user. */
    private final @Nullable Int2IntOpenHashMap cellsOfUser;

    private final @Nullable Distribution distribution;
    private final boolean collects;
    private long events;
    private long sum;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    RunningTally(Definition definition) {
        cellsOfUser = definition.isByUser() ? null : new Int2IntOpenHashMap(2);
        distribution = definition.percentiles() ? new Distribution() : null;
        collects = definition.collect() != null;
    }

    /** Takes in a cell. From then on, samples for that cell must go through {@link #add}. */
    void include(Cell cell) {
        insertInOrder(cell);
        if (cell.events() == 0) {
            return;
        }
        count(cell.events(), cell.sum(), cell.min(), cell.max());
        Int2IntOpenHashMap users = cellsOfUser;
        if (users != null) {
            // Copying a hash set, in its order, into a smaller one piles the entries up.
            users.ensureCapacity((int) cell.users());
            cell.forEachUser(user -> users.addTo(user, 1));
        }
        Distribution part = cell.distribution();
        if (distribution != null && part != null) {
            distribution.merge(part);
        }
    }

    /** Adds a sample to a cell that is included. */
    void add(Cell cell, Sample sample) {
        if (cell.add(sample) && cellsOfUser != null) {
            cellsOfUser.addTo(sample.user, 1);
        }
        count(1, sample.value, sample.value, sample.value);
        if (distribution != null) {
            distribution.add(sample.value);
        }
    }

    @Nullable
    Cell newestCell() {
        return cells.peekLast();
    }

    void evictBefore(long paneStart) {
        boolean extremeLeft = false;
        while (!cells.isEmpty() && cells.getFirst().paneStart < paneStart) {
            Cell cell = cells.removeFirst();
            deduct(cell);
            extremeLeft |= cell.min() == min || cell.max() == max;
        }
        if (extremeLeft) {
            findExtremes();
        }
    }

    boolean isEmpty() {
        return cells.isEmpty();
    }

    long ownHeapBytes() {
        return OWN_BYTES + users() * BYTES_PER_USER + (distribution == null ? 0 : distribution.heapBytes());
    }

    Iterable<Cell> cells() {
        return cells;
    }

    @Override
    public long events() {
        return events;
    }

    @Override
    public long sum() {
        return sum;
    }

    @Override
    public long min() {
        return min;
    }

    @Override
    public long max() {
        return max;
    }

    @Override
    public long users() {
        return cellsOfUser == null ? cells.getFirst().users() : cellsOfUser.size();
    }

    @Override
    public @Nullable Distribution distribution() {
        return distribution;
    }

    @Override
    public @Nullable Collected collected() {
        if (!collects) {
            return null;
        }
        Collected all = new Collected();
        for (Cell cell : cells) {
            Collected part = cell.collected();
            if (part != null) {
                all.merge(part);
            }
        }
        return all;
    }

    private void count(long moreEvents, long moreSum, long low, long high) {
        events += moreEvents;
        sum = Math.addExact(sum, moreSum);
        min = Math.min(min, low);
        max = Math.max(max, high);
    }

    private void insertInOrder(Cell cell) {
        if (cells.isEmpty() || cells.getLast().paneStart < cell.paneStart) {
            cells.addLast(cell);
            return;
        }
        Deque<Cell> newer = new ArrayDeque<>();
        while (!cells.isEmpty() && cells.getLast().paneStart > cell.paneStart) {
            newer.addFirst(cells.removeLast());
        }
        cells.addLast(cell);
        cells.addAll(newer);
    }

    private void deduct(Cell cell) {
        events -= cell.events();
        sum = Math.subtractExact(sum, cell.sum());
        Int2IntOpenHashMap users = cellsOfUser;
        if (users != null) {
            cell.forEachUser(user -> {
                if (users.addTo(user, -1) == 1) {
                    users.remove(user);
                }
            });
        }
        Distribution part = cell.distribution();
        if (distribution != null && part != null) {
            distribution.deduct(part);
        }
    }

    /** Extremes cannot be deducted. They can only have narrowed, so the search ends on meeting the old ones again. */
    private void findExtremes() {
        long oldMin = min;
        long oldMax = max;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
        for (Cell cell : cells) {
            min = Math.min(min, cell.min());
            max = Math.max(max, cell.max());
            if (min == oldMin && max == oldMax) {
                return;
            }
        }
    }
}
