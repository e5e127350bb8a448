package peers.kafka;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KGroupedStream;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Materialized.StoreType;
import org.apache.kafka.streams.kstream.SessionWindows;
import org.apache.kafka.streams.kstream.Suppressed;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.kstream.Windowed;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.SessionStore;
import peers.Order;
import peers.Rules;

/** Stock DSL windows, with the sliding top 10 built from one-minute windows. */
final class DslJob extends Job {
    private static final Duration GRACE = Duration.ofMillis(Rules.WATERMARK);
    private static final byte[] SEEN = new byte[1];
    /** {cents, orders} */
    private static final Serde<long[]> SUMS = Serdes.serdeFrom(
            (topic, sum) -> sum == null
                    ? null
                    : ByteBuffer.allocate(16).putLong(sum[0]).putLong(sum[1]).array(),
            (topic, bytes) -> bytes == null
                    ? null
                    : new long[] {
                        ByteBuffer.wrap(bytes).getLong(0),
                        ByteBuffer.wrap(bytes).getLong(8)
                    });

    private final Set<KTable<?, ?>> unfinished = ConcurrentHashMap.newKeySet();
    private long endOfData;

    @Override
    void build(StreamsBuilder builder, boolean rocksdb, long endOfData) {
        this.endOfData = endOfData;
        builder.addStateStore(store(rocksdb));
        KStream<String, Order> orders = orders(builder).processValues(FirstTime::new, STORE);

        KGroupedStream<String, Long> users =
                orders.mapValues(order -> order.cents).groupByKey(Grouped.with(Serdes.String(), Serdes.Long()));
        onClose(
                users.windowedBy(tumbling(Rules.BUYER_WINDOW)).count(),
                (key, count) -> digest.windowBuyers(key.window().start(), 1));
        onClose(
                users.windowedBy(tumbling(Rules.DAY)).count(),
                (key, count) -> digest.dayBuyers(key.window().start(), 1));
        // Always RocksDB and uncached: the record cache and the in-memory store both scan on each session lookup.
        Materialized<String, Long, SessionStore<Bytes, byte[]>> sessions = Materialized.as(StoreType.ROCKS_DB);
        onClose(
                users.windowedBy(SessionWindows.ofInactivityGapAndGrace(Duration.ofMillis(Rules.SESSION_GAP), GRACE))
                        .count(sessions.withCachingDisabled()),
                (key, count) ->
                        digest.sessions(1, key.window().end() - key.window().start(), count));
        onClose(
                orders.map((user, order) ->
                                KeyValue.pair(order.category + "\n" + order.product, new long[] {order.cents, 1}))
                        .groupByKey(Grouped.with(Serdes.String(), SUMS))
                        .windowedBy(tumbling(Rules.MINUTE))
                        .reduce((a, b) -> new long[] {a[0] + b[0], a[1] + b[1]}),
                (key, sum) -> {
                    String[] names = key.key().split("\n", -1);
                    board.closeUntil(key.window().start(), digest);
                    board.pane(key.window().start()).sale(names[0], names[1], sum[0], sum[1]);
                });
    }

    private static TimeWindows tumbling(long millis) {
        return TimeWindows.ofSizeAndGrace(Duration.ofMillis(millis), GRACE);
    }

    /** Windows close in time order, so a marker's window means that this table has reported everything. */
    private <V> void onClose(KTable<Windowed<String>, V> table, BiConsumer<Windowed<String>, V> report) {
        unfinished.add(table);
        table.suppress(Suppressed.untilWindowCloses(Suppressed.BufferConfig.unbounded()))
                .toStream()
                .foreach((key, value) -> {
                    if (key.window().start() <= endOfData) {
                        if (value != null) {
                            report.accept(key, value);
                        }
                    } else if (unfinished.remove(table) && unfinished.isEmpty()) {
                        board.closeUntil(endOfData + Rules.MINUTE, digest);
                        done.complete(null);
                    }
                });
    }

    private final class FirstTime extends ContextualFixedKeyProcessor<String, Order, Order> {
        private KeyValueStore<String, byte[]> seen;

        @Override
        public void process(FixedKeyRecord<String, Order> record) {
            if (seen == null) {
                seen = context().getStateStore(STORE);
            }
            if (seen.putIfAbsent(record.value().id, SEEN) == null) {
                context().forward(record);
            } else {
                digest.duplicates(1);
            }
        }
    }
}
