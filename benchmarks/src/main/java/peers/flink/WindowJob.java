package peers.flink;

import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.WindowedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;
import peers.Options;
import peers.Order;
import peers.WindowDigest;

/**
 * One of Flink's own window operators, tuned: the fast parser on the fetcher thread, an incremental aggregate on the
 * heap, no Kryo, no shuffle at parallelism 1 and no checkpoints. It only digests its results, and writes none.
 */
public final class WindowJob {
    private static final WindowDigest DIGEST = new WindowDigest();

    public static void main(String[] args) throws Exception {
        Options options = new Options(args, "--kind", "--parallelism", "--lines");
        int parallelism = (int) options.number("--parallelism", 1);
        String kind = options.text("--kind", "tumbling");
        Configuration config = FlinkJob.onLoopback();
        config.setString("pipeline.object-reuse", "true");
        config.setString("source.file.stream.io-fetch-size", "256 kb");
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(parallelism, config);

        KeyedStream<Order, String> orders = keyed(env, new Path(options.file.toUri()), kind);
        Duration minute = Duration.ofMinutes(1);
        switch (kind) {
            case "tumbling" -> aggregate(orders.window(TumblingEventTimeWindows.of(minute)), true);
            case "sliding" ->
                aggregate(orders.window(SlidingEventTimeWindows.of(minute.multipliedBy(5), minute)), true);
            case "session" -> aggregate(orders.window(EventTimeSessionWindows.withGap(minute.multipliedBy(5))), false);
            case "count" -> aggregate(orders.countWindow(1000), true);
            default -> throw new IllegalArgumentException("unknown kind " + kind);
        }
        env.execute(kind);
        System.out.println(DIGEST);
        System.err.println(FlinkJob.WATCH.report(options.number("--lines", 0)));
    }

    private static KeyedStream<Order, String> keyed(StreamExecutionEnvironment env, Path file, String kind) {
        boolean chained = env.getParallelism() == 1;
        WatermarkStrategy<Order> watermarks = kind.equals("count")
                ? WatermarkStrategy.noWatermarks()
                : WatermarkStrategy.<Order>forBoundedOutOfOrderness(Duration.ofSeconds(30))
                        .withTimestampAssigner((order, previous) -> order.time);
        FileSource<Order> source = FileSource.forRecordStreamFormat(new TunedJob.Format(chained), file)
                .build();
        DataStream<Order> orders = env.fromSource(source, watermarks, "orders").setParallelism(1);
        KeySelector<Order, String> key = kind.equals("session") ? order -> order.user : order -> order.category;
        return chained
                ? DataStreamUtils.reinterpretAsKeyedStream(orders, key, Types.STRING)
                : orders.keyBy(key, Types.STRING);
    }

    private static <W extends Window> void aggregate(WindowedStream<Order, String, W> windows, boolean countsUsers) {
        TypeInformation<Totals> type = Types.POJO(
                Totals.class,
                Map.of(
                        "orders", Types.LONG,
                        "cents", Types.LONG,
                        "min", Types.LONG,
                        "max", Types.LONG,
                        "users", Types.SET(Types.STRING)));
        windows.aggregate(new Adder(countsUsers), new Digester<>(), type, type, Types.LONG)
                .sinkTo(new DiscardingSink<>());
    }

    /** A window that is keyed by user has no set of them. */
    public static final class Totals {
        public long orders;
        public long cents;
        public long min = Long.MAX_VALUE;
        public long max;
        public Set<String> users;
    }

    private record Adder(boolean countsUsers) implements AggregateFunction<Order, Totals, Totals> {
        @Override
        public Totals createAccumulator() {
            Totals totals = new Totals();
            totals.users = countsUsers ? new HashSet<>() : null;
            return totals;
        }

        @Override
        public Totals add(Order order, Totals totals) {
            totals.orders++;
            totals.cents += order.cents;
            totals.min = Math.min(totals.min, order.cents);
            totals.max = Math.max(totals.max, order.cents);
            if (countsUsers) {
                totals.users.add(order.user);
            }
            return totals;
        }

        @Override
        public Totals getResult(Totals totals) {
            return totals;
        }

        /** Only sessions merge, and they have no sets. */
        @Override
        public Totals merge(Totals totals, Totals other) {
            totals.orders += other.orders;
            totals.cents += other.cents;
            totals.min = Math.min(totals.min, other.min);
            totals.max = Math.max(totals.max, other.max);
            return totals;
        }
    }

    private static final class Digester<W extends Window> extends ProcessWindowFunction<Totals, Long, String, W> {
        private transient WindowDigest own;

        @Override
        public void open(OpenContext context) {
            own = new WindowDigest();
        }

        @Override
        public void process(String key, Context context, Iterable<Totals> results, Collector<Long> out) {
            Totals totals = results.iterator().next();
            long start = context.window() instanceof TimeWindow window ? window.getStart() : 0;
            long buyers = totals.users == null ? 1 : totals.users.size();
            own.add(key, start, totals.orders, totals.cents, totals.min, totals.max, buyers);
        }

        @Override
        public void close() {
            DIGEST.merge(own);
            FlinkJob.WATCH.stop();
        }
    }
}
