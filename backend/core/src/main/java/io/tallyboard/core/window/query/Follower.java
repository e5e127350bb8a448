package io.tallyboard.core.window.query;

import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.live.Firings;
import io.tallyboard.core.window.result.Block;
import io.tallyboard.core.window.result.Output;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Follows a live window from any node, by asking each shard what it has emitted since the last time. */
public final class Follower {
    /** With {@code gap}, some results came too fast to be passed on, and must be read instead. */
    public record News(List<Row> rows, boolean gap) {}

    private final Asker shards;
    private final InstantSource clock;
    private final long id;
    private List<Long> cursors = List.of();

    public Follower(Asker shards, InstantSource clock, long id) {
        this.shards = shards;
        this.clock = clock;
        this.id = id;
    }

    /** The first call only finds where to start. If it throws, the next call makes up for it. */
    public News poll(Definition definition) {
        List<Firings.Answer> answers = shards.ask(new Firings(id, cursors, clock.millis()));
        Map<Long, List<Block>> byBucket = answers.stream()
                .flatMap(answer -> answer.blocks().stream())
                .collect(Collectors.groupingBy(Block::bucket, TreeMap::new, Collectors.toList()));
        boolean whole = definition.top() == 0 && (answers.size() == 1 || definition.shape() instanceof Shape.Session);
        List<Row> news = new ArrayList<>();
        byBucket.forEach((bucket, blocks) -> {
            List<Row> emitted = Rows.latest(blocks);
            // A row that is only a shard's part, or whose rank or revision depends on others, is looked up.
            boolean asEmitted = whole && emitted.stream().noneMatch(row -> row.kind() == Row.Kind.REVISED);
            news.addAll(asEmitted ? emitted : lookUp(definition, bucket, emitted));
        });
        cursors = answers.stream().map(Firings.Answer::cursor).toList();
        return new News(news, answers.stream().anyMatch(Firings.Answer::gap));
    }

    private List<Row> lookUp(Definition definition, long bucket, List<Row> emitted) {
        Grid buckets = Output.bucketsOf(definition);
        NavigableMap<Row, Row> standing = new TreeMap<>(Row.ORDER);
        new WindowReader(shards, clock, id, definition).scan(bucket, buckets.endOf(bucket), rows -> {
            rows.forEach(row -> standing.put(row, row));
            return true;
        });
        List<Row> news = new ArrayList<>();
        for (Row row : emitted) {
            Row found = standing.get(row);
            if (found == null) {
                news.add(row.retracted());
            } else if (definition.top() == 0) {
                news.add(found);
            }
        }
        if (definition.top() > 0) {
            news.addAll(Rows.ranked(List.copyOf(standing.values()), definition.top()));
        }
        return news;
    }
}
