package io.tallyboard.core.window.query;

import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.engine.Schedule;
import io.tallyboard.core.window.live.Readiness;
import io.tallyboard.core.window.live.Stretch;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads one live window from all shards. It blocks, and throws {@link Unreadable} rather than give too little. */
public final class WindowReader {
    public static final int PAGE_ROWS = 10_000;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

    /** How the window stands. {@code late} is the newest first. */
    public record Standing(long lateCount, long skipped, long longestSessionMillis, List<LateEvents.Late> late) {}

    /** The next page begins with the row {@code next}. */
    public record Page(List<Row> rows, @Nullable Row next) {}

    private final Asker shards;
    private final InstantSource clock;
    private final long id;
    private final Definition definition;

    public WindowReader(Asker shards, InstantSource clock, long id, Definition definition) {
        this.shards = shards;
        this.clock = clock;
        this.id = id;
        this.definition = definition;
    }

    public Definition definition() {
        return definition;
    }

    /** Waits until the window reflects every event stored so far. Call it before the other reads. */
    public Standing await(boolean listLate) {
        long askedAt = clock.millis();
        long began = System.nanoTime();
        while (System.nanoTime() - began < PATIENCE_NANOS) {
            List<Readiness.Answer> answers = shards.ask(new Readiness(id, askedAt, clock.millis(), listLate));
            for (Readiness.Answer answer : answers) {
                String problem = answer.problem();
                if (problem != null) {
                    throw Unreadable.stopped(problem);
                }
            }
            if (answers.stream().allMatch(Readiness.Answer::ready)) {
                return standingOf(answers);
            }
        }
        throw Unreadable.filling();
    }

    /** The first rows of the windows that start in {@code [from, to)}, leaving out those that are not {@code wanted}. */
    public Page page(long from, long to, Predicate<Row> wanted) {
        List<Row> rows = new ArrayList<>();
        scan(from, to, stretch -> {
            Rows.ranked(stretch, definition.top()).stream().filter(wanted).forEach(rows::add);
            return rows.size() <= PAGE_ROWS;
        });
        if (rows.size() <= PAGE_ROWS) {
            return new Page(rows, null);
        }
        // A ranking is never split.
        int size = PAGE_ROWS;
        while (definition.top() > 0
                && rows.get(size).start() == rows.get(size - 1).start()) {
            size--;
        }
        return new Page(List.copyOf(rows.subList(0, size)), rows.get(size));
    }

    /** The start of the oldest among the newest {@code count} windows of the range; {@code to} if there are none. */
    public long startOfLatest(long from, long to, int count) {
        List<Row> newest = new ArrayList<>();
        for (long end = to; end > from; ) {
            List<Stretch.Answer> answers = ask(from, end, count, true);
            long covered = Math.max(
                    from, answers.stream().mapToLong(Stretch.Answer::from).max().orElseThrow());
            newest.addAll(0, rowsOf(answers, covered, end));
            end = covered;
            if (startsOf(newest).size() >= count) {
                break;
            }
        }
        List<Long> starts = startsOf(newest);
        return starts.isEmpty() ? to : starts.get(Math.max(0, starts.size() - count));
    }

    /**
     * Where "the newest windows" end. Sliding windows that have only just begun would show as a fall, so the newest is
     * the one that closes next.
     */
    public static long horizon(Definition definition, long now) {
        if (definition.shape() instanceof Shape.Timed timed && timed.sizeMillis() > timed.slideMillis()) {
            return Schedule.of(timed).firstEndingAfter(now) + 1;
        }
        return Engine.DUSK;
    }

    /** Visits the unranked rows of {@code [from, to)} in order, some whole windows at a time, while it returns true. */
    public void scan(long from, long to, Predicate<List<Row>> visitor) {
        for (long start = from; start < to; ) {
            List<Stretch.Answer> answers = ask(start, to, PAGE_ROWS + 1, false);
            long covered = Math.min(
                    to, answers.stream().mapToLong(Stretch.Answer::to).min().orElseThrow());
            start = visitor.test(rowsOf(answers, start, covered)) ? covered : to;
        }
    }

    /** One for each window, ascending. */
    private List<Long> startsOf(List<Row> rows) {
        List<Long> starts = rows.stream().map(Row::start).toList();
        return definition.shape() instanceof Shape.Session
                ? starts
                : starts.stream().distinct().toList();
    }

    private List<Stretch.Answer> ask(long from, long to, int rows, boolean backwards) {
        List<Stretch.Answer> answers = shards.ask(new Stretch(id, from, to, rows, backwards, clock.millis()));
        if (!answers.stream().allMatch(Stretch.Answer::running)) {
            throw Unreadable.filling();
        }
        return answers;
    }

    private static List<Row> rowsOf(List<Stretch.Answer> answers, long from, long to) {
        List<Row> rows =
                Rows.merged(answers.stream().map(Stretch.Answer::blocks).toList());
        rows.removeIf(row -> row.start() < from || row.start() >= to);
        return rows;
    }

    private static Standing standingOf(List<Readiness.Answer> answers) {
        List<LateEvents.Answer> late = answers.stream()
                .map(answer -> new LateEvents.Answer(answer.late()))
                .toList();
        return new Standing(
                answers.stream().mapToLong(Readiness.Answer::lateCount).sum(),
                answers.stream().mapToLong(Readiness.Answer::skipped).sum(),
                answers.stream()
                        .mapToLong(Readiness.Answer::longestSessionMillis)
                        .max()
                        .orElse(0),
                LateEvents.merge(late).late());
    }
}
