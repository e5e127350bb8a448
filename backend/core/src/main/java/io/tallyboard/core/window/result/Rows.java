package io.tallyboard.core.window.result;

import io.tallyboard.core.window.Ranking;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** From emitted rows to results: the latest of each, summed over shards, and only then ranked. */
public final class Rows {
    private Rows() {}

    /** Every row, in {@link Row#ORDER}, with its revision. Blocks of one bucket must come oldest first. */
    public static List<Row> all(List<Block> blocks) {
        return all(blocks, key -> true);
    }

    /** The last version of each result, which may be its retraction. */
    public static List<Row> latest(List<Block> blocks) {
        return latest(blocks, key -> true);
    }

    /** The same, for some of the keys. */
    public static List<Row> latest(List<Block> blocks, Predicate<String> keys) {
        List<Row> all = all(blocks, keys);
        List<Row> latest = new ArrayList<>(all.size());
        for (int i = 0; i < all.size(); i++) {
            if (i + 1 == all.size() || Row.ORDER.compare(all.get(i), all.get(i + 1)) != 0) {
                latest.add(all.get(i));
            }
        }
        return latest;
    }

    /** The results that stand: {@link #latest} without the retracted. */
    public static List<Row> standing(List<Block> blocks) {
        List<Row> standing = latest(blocks);
        standing.removeIf(row -> row.kind() == Row.Kind.RETRACTED);
        return standing;
    }

    /** The results that stand, given the blocks of each shard. */
    public static List<Row> merged(List<List<Block>> shards) {
        List<Row> parts = new ArrayList<>();
        shards.forEach(blocks -> parts.addAll(latest(blocks)));
        parts.sort(Row.ORDER);
        List<Row> merged = new ArrayList<>(parts.size());
        for (Row part : parts) {
            int last = merged.size() - 1;
            if (last >= 0 && Row.ORDER.compare(merged.get(last), part) == 0) {
                merged.set(last, sum(merged.get(last), part));
            } else {
                merged.add(part);
            }
        }
        merged.removeIf(row -> row.kind() == Row.Kind.RETRACTED);
        return merged;
    }

    /** The {@code top} best keys of each window, best first. With a {@code top} of 0, the rows as they are. */
    public static List<Row> ranked(List<Row> rows, int top) {
        if (top == 0) {
            return rows;
        }
        List<Row> ranked = new ArrayList<>();
        forEachStart(rows, window -> {
            Ranking<Row> ranking = new Ranking<>(top);
            window.forEach(row -> ranking.offer(row.key(), row.figures().sum(), row));
            int rank = 0;
            for (Ranking.Ranked<Row> place : ranking.best()) {
                ranked.add(place.item().withRank(++rank));
            }
        });
        return ranked;
    }

    /** Visits each run of rows that share a start. */
    public static void forEachStart(List<Row> rows, Consumer<List<Row>> visitor) {
        int first = 0;
        for (int i = 1; i <= rows.size(); i++) {
            if (i == rows.size() || rows.get(i).start() != rows.get(first).start()) {
                visitor.accept(rows.subList(first, i));
                first = i;
            }
        }
    }

    private static List<Row> all(List<Block> blocks, Predicate<String> keys) {
        List<Row> rows = new ArrayList<>();
        for (Block block : blocks) {
            block.unpack(row -> {
                if (keys.test(row.key())) {
                    rows.add(row);
                }
            });
        }
        return numbered(rows);
    }

    private static List<Row> numbered(List<Row> rows) {
        // The sort is stable, so the versions of one result stay in the order emitted.
        rows.sort(Row.ORDER);
        for (int i = 1; i < rows.size(); i++) {
            if (Row.ORDER.compare(rows.get(i - 1), rows.get(i)) == 0) {
                rows.set(i, rows.get(i).withRevision(rows.get(i - 1).revision() + 1));
            }
        }
        return rows;
    }

    /** A shard that has retracted its part adds nothing, but its revisions count, so that theirs never goes back. */
    private static Row sum(Row one, Row other) {
        int revision = one.revision() + other.revision();
        if (one.kind() == Row.Kind.RETRACTED) {
            return other.withRevision(revision);
        }
        return other.kind() == Row.Kind.RETRACTED ? one.withRevision(revision) : one.plus(other);
    }
}
