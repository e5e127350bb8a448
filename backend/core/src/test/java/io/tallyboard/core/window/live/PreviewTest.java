package io.tallyboard.core.window.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PreviewTest {
    private static final long DAY = 86_400_000;

    private final TestShards shards = new TestShards(1, Engine.Limits.NONE, Recount.Pace.USUAL);

    @Test
    void historyImportedAfterTodaysOrdersDoesNotHideThem() {
        shards.record(List.of(order("today", shards.now)), Source.LIVE, shards.now);
        List<Event> history = IntStream.range(0, 3 * Preview.EVENTS / 2)
                .mapToObj(age -> order("old-" + age, shards.now - 7 * DAY - age))
                .toList();
        shards.record(history, Source.IMPORT, shards.now);

        Preview daily =
                new Preview(Json.MAPPER.valueToTree(Map.of("type", "tumbling", "size", "1d")), Engine.DUSK, shards.now);
        List<Row> rows = Rows.merged(List.of(shards.ask(daily).get(0).blocks()));

        assertThat(rows).extracting(row -> row.figures().events()).containsExactly(Preview.EVENTS - 1L, 1L);
    }

    private static Event order(String id, long time) {
        List<Event.Line> lines = List.of(new Event.Line(null, null, Money.ONE, Money.ONE));
        return new Event(EventType.ORDER, id, null, time, null, null, lines, Map.of());
    }
}
