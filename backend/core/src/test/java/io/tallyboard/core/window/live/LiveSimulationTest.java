package io.tallyboard.core.window.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.live.NaiveWindows.Stored;
import io.tallyboard.core.window.result.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Live windows under disorder, edits, imports, lag, crashes and a full disk, held to a naive recount. */
class LiveSimulationTest {
    private static final long SECOND = 1000;

    private final Map<String, Stored> current = new LinkedHashMap<>();
    private final List<Stored> asFirstStored = new ArrayList<>();
    private Random random;
    private TestShards shards;
    private boolean sharded;
    private int users;
    private long version;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 40));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void resultsEqualARecountWhateverHappens(long seed) {
        begin(seed, 6, new Recount.Pace(20, 20, 300));
        for (int step = 0; step < 150; step++) {
            switch (random.nextInt(24)) {
                case 0 -> define();
                case 1 -> shards.crash(random);
                case 2 -> check();
                case 3 -> record(random.nextInt(20), 3600, Source.IMPORT, 0);
                case 4 -> record(3, 20, Source.LIVE, random.nextInt(200));
                case 5 -> record(2, 900, Source.LIVE, 0);
                case 6 -> shards.now += random.nextInt(300) * SECOND;
                case 7 -> fillDiskForAWhile();
                case 8, 9, 10, 11, 12 -> shards.tick();
                default -> record(1 + random.nextInt(4), 40, Source.LIVE, 0);
            }
            shards.now += random.nextInt(4) * SECOND;
        }
        check();
        shards.now += 7200 * SECOND;
        check();
        assertNoStateIsLeft();
    }

    /** Enough events for the log to have several spans, so that recounts go slice by slice. */
    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2})
    void longRecountsInSlicesAreExactToo(long seed) {
        begin(seed, 3000, new Recount.Pace(16_384, 16_384, 50_000));
        for (int step = 0; step < 600; step++) {
            record(100, step % 200 == 199 ? 3000 : 40, Source.LIVE, 0);
            shards.now += 5 * SECOND;
        }
        check();
        shards.crash(random);
        record(50, 3000, Source.IMPORT, 0);
        check();
    }

    private void begin(long seed, int userCount, Recount.Pace pace) {
        random = new Random(seed * 7919);
        users = userCount;
        sharded = userCount < 10 && seed % 3 == 0;
        shards = new TestShards(sharded ? 3 : 1, Engine.Limits.NONE, pace);
        for (int i = 0; i < 5; i++) {
            define();
        }
    }

    private void define() {
        String group = pick("null", "\"user_id\"", "\"category\"");
        String timing =
                "\"out_of_orderness\":\"%ds\",\"allowed_lateness\":\"%ds\"".formatted(pick(0, 5, 30), pick(0, 0, 20));
        String policy = pick(
                "\"late\":\"recompute\"", "\"late\":\"drop\"", "\"late\":\"side_output\"", "\"time\":\"processing\"");
        String shape = switch (random.nextInt(sharded ? 4 : 5)) {
            case 0 ->
                "\"type\":\"tumbling\",\"size\":\"%ds\",\"offset\":\"%ds\",%s"
                        .formatted(pick(10, 60, 600), pick(0, -7), policy);
            case 1 ->
                "\"type\":\"sliding\",\"size\":\"%ds\",\"slide\":\"%ds\",%s"
                        .formatted(pick(15, 60, 100), pick(10, 25, 40), policy);
            case 2 -> "\"type\":\"session\",\"gap\":\"%ds\"".formatted(pick(3, 20, 90));
            case 3 -> "\"type\":\"session\",\"gap_field\":\"gap_ms\"";
            default -> "\"type\":\"count\",\"count\":%d,\"count_slide\":%d".formatted(pick(1, 3, 7), pick(2, 3, 5));
        };
        if (sharded && shape.contains("session")) {
            group = "\"user_id\"";
        }
        String json = "{%s,%s,\"group_by\":%s}".formatted(shape, timing, group);
        Map<Long, Definition> windows = new HashMap<>(shards.setup.windows());
        windows.put((long) windows.size(), Definition.parse(Json.read(json.getBytes(UTF_8), JsonNode.class)));
        shards.setup = new Setup(windows, Map.of());
    }

    private void record(int count, int maxAgeSeconds, Source source, int lagSeconds) {
        long receivedAt = shards.now - lagSeconds * SECOND;
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            boolean edit = source == Source.LIVE && !current.isEmpty() && random.nextInt(users < 10 ? 8 : 3000) == 0;
            Stored old = edit ? current.remove(Integer.toString(random.nextInt(current.size()))) : null;
            String id =
                    old == null ? Integer.toString(current.size()) : old.event().orderId();
            String user = random.nextInt(8) == 0 ? null : "user " + random.nextInt(users);
            long time = receivedAt - random.nextInt(maxAgeSeconds) * SECOND + pick(0, 0, 0, 1, -1, 5000);
            Event event = new Event(
                    EventType.ORDER,
                    id,
                    null,
                    time,
                    old != null && sharded ? old.event().userId() : user,
                    version++,
                    Stream.generate(this::line).limit(pick(1, 1, 3)).toList(),
                    Map.of("gap_ms", BigDecimal.valueOf(pick(1, 5, 60) * SECOND)));
            Stored stored = new Stored(event, receivedAt, edit || source == Source.IMPORT);
            current.put(id, stored);
            if (!edit) {
                asFirstStored.add(stored);
            }
            events.add(event);
        }
        shards.record(events, source, receivedAt);
    }

    private Event.Line line() {
        return new Event.Line(pick(null, "Tea", "Mugs"), null, Money.ONE, random.nextInt(20) * Money.ONE);
    }

    private void fillDiskForAWhile() {
        shards.diskFull = true;
        record(3, 100, Source.LIVE, 0);
        shards.tick();
        shards.diskFull = false;
    }

    private void check() {
        shards.setup.windows().forEach((id, definition) -> {
            List<Row> rows = shards.rows(id);
            List<String> expected =
                    NaiveWindows.count(definition, definition.isCounted() ? asFirstStored : current.values());
            List<String> actual = NaiveWindows.describe(rows);
            if (!actual.equals(expected)) {
                assertThat(actual).as("%s at %d", definition, shards.now).containsExactlyElementsOf(expected);
            }
        });
    }

    private void assertNoStateIsLeft() {
        shards.forEachShard(windows -> windows.running().forEach((id, window) -> {
            if (!window.parts.definition().isCounted()) {
                assertThat(window.engine().takeCensus())
                        .as("%s", window.parts.definition())
                        .isZero();
            }
        }));
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
