package io.tallyboard.core.window.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.query.Follower;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LiveWindowsTest {
    private static final long SECOND = 1000;
    private static final String MINUTES = "'type':'tumbling','size':'1m'";

    private TestShards shards = new TestShards(3, Engine.Limits.NONE, Recount.Pace.USUAL);
    private final long start = shards.now;
    private int nextId;

    @Test
    void shardsAreMergedBeforeRanking() {
        define(MINUTES + ",'group_by':'product','top':1,'percentiles':true,'collect':'user_id'");
        Follower follower = follow();

        send(order(3, "a", "Tea", 4), order(2, "b", "Tea", 5), order(1, "c", "Tea", 6), order(0, "a", "Mug", 10));
        shards.now += 90 * SECOND;

        List<Row> news = follower.poll(definition()).rows();
        assertThat(news).hasSize(1);
        assertThat(new Columns(definition()).toMap(news.get(0)))
                .containsAllEntriesOf(Map.of("key", "Tea", "sales", "15.00", "rank", 1L, "buyers", 3L))
                .containsAllEntriesOf(Map.of("p50", "5.00", "p99", "6.00", "collected", List.of("c", "b", "a")));
    }

    @Test
    void aBackfillCorrectsEachWindowOnce() {
        shards = new TestShards(1, Engine.Limits.NONE, Recount.Pace.USUAL);
        define(MINUTES);
        send(order(0, "a", "Tea", 1));
        shards.now += 600 * SECOND;
        Follower follower = follow();

        for (int i = 0; i < 500; i++) {
            send(order(i % 60, "a", "Tea", 1));
            shards.tick();
        }
        shards.now += SECOND;
        IntStream.range(0, 20).forEach(step -> shards.tick());

        assertThat(follower.poll(definition()).rows())
                .extracting(row -> row.figures().events() + " at revision " + row.revision())
                .containsExactly("501 at revision 1");
        assertThat(shards.reader(0).await(true).late()).hasSize(500);
    }

    @Test
    void lagImportsAndRestartsMakeNothingLate() {
        define(MINUTES + ",'late':'side_output'");
        shards.now += 1800 * SECOND;
        shards.rows(0);

        shards.record(List.of(order(0, "a", "Tea", 1)), Source.LIVE, start + SECOND);
        shards.record(List.of(order(0, "a", "Tea", 2)), Source.IMPORT, shards.now);
        send(order(0, "a", "Tea", 4));
        List<Row> before = shards.rows(0);
        IntStream.range(0, 3).forEach(shards::restart);

        assertThat(shards.rows(0))
                .isEqualTo(before)
                .extracting(row -> row.figures().sum())
                .containsExactly(3 * Money.ONE);
        assertThat(shards.reader(0).await(true).late()).extracting("amount").containsExactly("4.00");
    }

    @Test
    void sessionsThatALateEventBridgesAreRetracted() {
        define("'type':'session','gap':'10s','group_by':'user_id'");
        send(order(0, "a", "Tea", 1), order(20, "a", "Tea", 2));
        shards.now += 600 * SECOND;
        Follower follower = follow();

        send(order(10, "a", "Tea", 4));
        shards.rows(0);

        assertThat(follower.poll(definition()).rows())
                .extracting(row -> row.kind() + " " + (row.start() - start) + ".." + (row.end() - start))
                .containsExactly("RETRACTED 0..10000", "FIRED 0..30000", "RETRACTED 20000..30000");
    }

    @Test
    void aNewCatalogueRegroupsWhatIsStored() {
        define(MINUTES + ",'group_by':'category'");
        send(order(0, "a", "Tea", 1));
        shards.now += 600 * SECOND;
        assertThat(shards.rows(0)).extracting(Row::key).containsExactly("Uncategorised");

        shards.setup = new Setup(shards.setup.windows(), Map.of("Tea", "Drinks"));

        assertThat(shards.rows(0)).extracting(Row::key).containsExactly("Drinks");
    }

    @Test
    void aWindowWithTooManyKeysStopsAlone() {
        shards = new TestShards(1, new Engine.Limits(1000, Long.MAX_VALUE), Recount.Pace.USUAL);
        define(MINUTES + ",'group_by':'order_id'");
        define(MINUTES);

        send(IntStream.range(0, 60_000).mapToObj(i -> order(0, "a", "Tea", 1)).toArray(Event[]::new));

        assertThatThrownBy(() -> shards.rows(0)).hasMessageContaining("more than 1000 keys");
        assertThat(shards.rows(1)).extracting(row -> row.figures().events()).containsExactly(60_000L);
    }

    @Test
    void windowsStayWithinTheirMemoryThroughOneLargeWrite() {
        long limit = 4 << 20;
        shards = new TestShards(1, new Engine.Limits(Integer.MAX_VALUE, limit), Recount.Pace.within(limit));
        define(MINUTES);
        IntStream.range(0, 8).forEach(i -> define(MINUTES + ",'group_by':'order_id'"));
        shards.tick();

        send(IntStream.range(0, 10_000).mapToObj(i -> order(0, "a", "Tea", 1)).toArray(Event[]::new));

        shards.forEachShard(windows -> {
            windows.running().values().forEach(window -> window.measure(false));
            assertThat(windows.running().values().stream()
                            .mapToLong(LiveWindow::heapBytes)
                            .sum())
                    .isLessThan(limit * 5 / 4);
            assertThat(windows.problems().values())
                    .isNotEmpty()
                    .allMatch(problem -> problem.contains("more than 4 MB"));
        });
        assertThat(shards.rows(0)).extracting(row -> row.figures().events()).containsExactly(10_000L);
    }

    @Test
    void smallWindowsOverManyUsersRunAndFillInLittleMemory() {
        long limit = 12 << 20;
        shards = new TestShards(1, new Engine.Limits(Integer.MAX_VALUE, limit), Recount.Pace.within(limit));
        String byUser = MINUTES + ",'group_by':'user_id','top':1";
        define(byUser);
        for (int minute = 0; minute < 40; minute++) {
            int second = minute * 60;
            shards.now = start + second * SECOND;
            shards.tick();
            send(IntStream.range(0, 5_000)
                    .mapToObj(i -> order(second, "a long id of a user, number " + nextId, "Tea", 1))
                    .toArray(Event[]::new));
        }
        define(byUser);
        shards.restart(0);

        assertThat(shards.rows(0)).hasSize(200_000);
        assertThat(shards.rows(1)).hasSize(200_000);
    }

    /** More names than an engine keeps, so those of expired windows are freed and their numbers used again. */
    @Test
    void freeingNamesLeavesOpenWindowsWhole() {
        shards = new TestShards(1, Engine.Limits.NONE, Recount.Pace.USUAL);
        define("'type':'sliding','size':'20s','slide':'10s','group_by':'product','out_of_orderness':'0s'");
        shards.tick();
        for (int step = 0; step < 24; step++) {
            int second = step * 10;
            int firstUser = step * 50_000;
            shards.now = start + second * SECOND;
            send(IntStream.range(firstUser, firstUser + 55_000)
                    .mapToObj(user -> order(second, "u" + user, "Tea", 1))
                    .toArray(Event[]::new));
        }

        assertThat(shards.rows(0).subList(1, 24))
                .extracting(row -> row.key() + row.figures().users())
                .containsOnly("Tea105000");
    }

    private void define(String keys) {
        Map<Long, Definition> windows = new HashMap<>(shards.setup.windows());
        byte[] json = ("{" + keys.replace('\'', '"') + "}").getBytes(UTF_8);
        windows.put((long) windows.size(), Definition.parse(Json.read(json, JsonNode.class)));
        shards.setup = new Setup(windows, Map.of());
    }

    private Definition definition() {
        return shards.setup.windows().get(0L);
    }

    private Follower follow() {
        shards.rows(0);
        Follower follower = new Follower(shards, shards.clock(), 0);
        follower.poll(definition());
        return follower;
    }

    private void send(Event... events) {
        shards.record(List.of(events), Source.LIVE, shards.now);
    }

    private Event order(int second, String user, String product, long amount) {
        List<Event.Line> lines = List.of(new Event.Line(null, product, Money.ONE, amount * Money.ONE));
        return new Event(EventType.ORDER, "o" + nextId++, null, start + second * SECOND, user, null, lines, Map.of());
    }
}
