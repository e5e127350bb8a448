package io.tallyboard.core.window.live;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.ledger.CrashingStore;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.store.MemoryStore;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.query.Asker;
import io.tallyboard.core.window.query.WindowReader;
import io.tallyboard.core.window.result.Row;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;

/** Real ledgers with live windows, split by user as a cluster's are, on a clock that the test moves. */
final class TestShards implements Asker {
    private static final EventRules RULES = new EventRules(ZoneOffset.UTC, "USD", Map.of());

    long now = Instant.parse("2026-11-01T04:00:00Z").toEpochMilli();
    Setup setup = new Setup(Map.of(), Map.of());
    boolean diskFull;

    private final Projection.Factory windows;
    private final List<Ledger.Stores> stores = new ArrayList<>();
    private final List<Ledger> ledgers = new ArrayList<>();

    TestShards(int count, Engine.Limits limits, Recount.Pace pace) {
        windows = parts -> new LiveWindows(parts, () -> setup, limits, pace);
        for (int i = 0; i < count; i++) {
            stores.add(new Ledger.Stores(new MemoryStore(), new MemoryStore(), new CrashingStore(this::checkDisk)));
            ledgers.add(new Ledger(stores.get(i), List.of(windows), now));
        }
    }

    void record(List<Event> events, Source source, long receivedAt) {
        for (int i = 0; i < ledgers.size(); i++) {
            int shard = i;
            List<Event> own =
                    events.stream().filter(event -> shardOf(event) == shard).toList();
            ledgers.get(i).record(List.of(Submission.of(own, RULES, source, receivedAt)));
        }
    }

    void tick() {
        ledgers.forEach(ledger -> ledger.shard().ask(new Progress(now)));
    }

    /** One shard loses some of its latest derived writes, or all of them, and starts again. */
    void crash(Random random) {
        int shard = random.nextInt(ledgers.size());
        CrashingStore derived = (CrashingStore) stores.get(shard).derived();
        switch (random.nextInt(5)) {
            case 0 -> derived.loseEverything();
            case 1 -> ledgers.get(shard).shard().save();
            default -> derived.loseSomeLatestWrites(random);
        }
        restart(shard);
    }

    void restart(int shard) {
        ledgers.set(shard, new Ledger(stores.get(shard), List.of(windows), now));
    }

    void forEachShard(Consumer<LiveWindows> visitor) {
        ledgers.forEach(ledger -> visitor.accept(ledger.shard().projection(LiveWindows.class)));
    }

    InstantSource clock() {
        return () -> Instant.ofEpochMilli(now);
    }

    WindowReader reader(long id) {
        Definition definition = setup.windows().get(id);
        return new WindowReader(this, clock(), id, definition);
    }

    List<Row> rows(long id) {
        WindowReader reader = reader(id);
        reader.await(false);
        List<Row> rows = new ArrayList<>();
        reader.scan(Engine.DAWN, Engine.DUSK, stretch -> {
            rows.addAll(stretch);
            return true;
        });
        return rows;
    }

    /** Both ways through JSON, as between nodes. */
    @Override
    @SuppressWarnings("unchecked")
    public <A> List<A> ask(Question<A> question) {
        Question<A> sent = Json.read(Json.write(question), question.getClass());
        return ledgers.stream()
                .map(ledger -> Json.read(Json.write(ledger.shard().ask(sent)), question.answerType()))
                .toList();
    }

    private int shardOf(Event event) {
        String owner = Objects.requireNonNullElse(event.userId(), event.orderId());
        return Math.floorMod(owner.hashCode(), ledgers.size());
    }

    private void checkDisk() {
        if (diskFull) {
            throw StoreException.unavailable("the disk is full", null);
        }
    }
}
