package peers.flink;

import static peers.flink.FlinkJob.DIGEST;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.AllWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;
import peers.Digest;
import peers.Order;
import peers.Rules;

/** The job from stock parts: dedupe keyed by order id, then one built-in window per result. */
public final class PlainJob {
    /** One window's result for one key. */
    public static final class Row {
        public String key;
        public long start;
        public long end;
        public long cents;
        public long count;
    }

    private interface Report extends Serializable {
        void accept(Row row);
    }

    static void build(StreamExecutionEnvironment env, Path file) {
        DataStream<Order> orders = env.fromSource(
                        FileSource.forRecordStreamFormat(new TextLineInputFormat(), file)
                                .build(),
                        WatermarkStrategy.noWatermarks(),
                        "lines")
                .setParallelism(1)
                .map(line -> {
                    FlinkJob.WATCH.start();
                    return Order.parsePlain(line);
                })
                .setParallelism(1)
                .assignTimestampsAndWatermarks(
                        WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofMillis(Rules.WATERMARK))
                                .withTimestampAssigner((order, previous) -> order.time))
                .keyBy(order -> order.id)
                .filter(new FirstTime());

        report(sales(orders, order -> "all", tumbling(Rules.MINUTE)), r -> DIGEST.minute(r.start, r.cents, r.count));
        report(sales(orders, order -> order.category, tumbling(Rules.DAY)), r -> {
            DIGEST.day(r.start, r.cents, r.count);
            DIGEST.dayCategory(r.start, r.key, r.cents);
        });
        report(
                sales(
                        orders,
                        order -> order.user,
                        EventTimeSessionWindows.withGap(Duration.ofMillis(Rules.SESSION_GAP))),
                r -> DIGEST.sessions(1, r.end - r.start - Rules.SESSION_GAP, r.count));
        report(buyers(orders, Rules.BUYER_WINDOW), r -> DIGEST.windowBuyers(r.start, r.count));
        report(buyers(orders, Rules.DAY), r -> DIGEST.dayBuyers(r.start, r.count));
        top(orders, order -> order.category, Digest.Kind.CATEGORY);
        top(orders, order -> order.product, Digest.Kind.PRODUCT);
    }

    private static TumblingEventTimeWindows tumbling(long millis) {
        return TumblingEventTimeWindows.of(Duration.ofMillis(millis));
    }

    private static DataStream<Row> sales(
            DataStream<Order> orders, KeySelector<Order, String> key, WindowAssigner<Object, TimeWindow> windows) {
        return orders.keyBy(key, Types.STRING).window(windows).aggregate(new Sum(), new Label());
    }

    private static DataStream<Row> buyers(DataStream<Order> orders, long millis) {
        return orders.keyBy(order -> "all").window(tumbling(millis)).aggregate(new Distinct(), new Label());
    }

    private static void top(DataStream<Order> orders, KeySelector<Order, String> key, Digest.Kind kind) {
        AllWindowFunction<Row, Row, TimeWindow> rank = (window, rows, out) -> {
            Map<String, Long> totals = new HashMap<>();
            rows.forEach(row -> totals.put(row.key, row.cents));
            DIGEST.top(kind, window.getEnd(), totals, Long::longValue);
        };
        var sliding = SlidingEventTimeWindows.of(Duration.ofMinutes(Rules.TOP_MINUTES), Duration.ofMinutes(1));
        report(
                sales(orders, key, sliding).windowAll(tumbling(Rules.MINUTE)).apply(rank, Types.POJO(Row.class)),
                row -> {});
    }

    private static void report(DataStream<Row> rows, Report report) {
        rows.transform("report", Types.BOOLEAN, new Reporter(report)).sinkTo(new DiscardingSink<>());
    }

    /** Hands rows to the digest and stops the clock when its input ends. */
    private static final class Reporter extends StreamMap<Row, Boolean> implements BoundedOneInput {
        Reporter(Report report) {
            super(row -> {
                report.accept(row);
                return true;
            });
        }

        @Override
        public void endInput() {
            FlinkJob.WATCH.stop();
        }
    }

    private static final class FirstTime extends RichFilterFunction<Order> {
        private transient ValueState<Boolean> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        }

        @Override
        public boolean filter(Order order) throws Exception {
            if (seen.value() != null) {
                DIGEST.duplicates(1);
                return false;
            }
            seen.update(true);
            return true;
        }
    }

    /** Accumulates {cents, orders}. */
    private static final class Sum implements AggregateFunction<Order, long[], long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[2];
        }

        @Override
        public long[] add(Order order, long[] sum) {
            sum[0] += order.cents;
            sum[1]++;
            return sum;
        }

        @Override
        public long[] getResult(long[] sum) {
            return sum;
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            return new long[] {a[0] + b[0], a[1] + b[1]};
        }
    }

    private static final class Distinct implements AggregateFunction<Order, Set<String>, long[]> {
        @Override
        public Set<String> createAccumulator() {
            return new HashSet<>();
        }

        @Override
        public Set<String> add(Order order, Set<String> users) {
            users.add(order.user);
            return users;
        }

        @Override
        public long[] getResult(Set<String> users) {
            return new long[] {0, users.size()};
        }

        @Override
        public Set<String> merge(Set<String> a, Set<String> b) {
            a.addAll(b);
            return a;
        }
    }

    private static final class Label implements WindowFunction<long[], Row, String, TimeWindow> {
        @Override
        public void apply(String key, TimeWindow window, Iterable<long[]> sums, Collector<Row> out) {
            long[] sum = sums.iterator().next();
            Row row = new Row();
            row.key = key;
            row.start = window.getStart();
            row.end = window.getEnd();
            row.cents = sum[0];
            row.count = sum[1];
            out.collect(row);
        }
    }
}
