package peers.flink;

import static peers.Rules.MINUTE;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import peers.Board;
import peers.Order;
import peers.Pane;
import peers.Rules;
import peers.UserRecord;

/** One keyed state access per order, no timer per order, and only minute panes downstream. */
final class TunedJob {
    static void build(StreamExecutionEnvironment env, Path file, boolean shuffle) {
        WatermarkStrategy<Order> watermarks = WatermarkStrategy.<Order>forBoundedOutOfOrderness(
                        Duration.ofMillis(Rules.WATERMARK))
                .withTimestampAssigner((order, previous) -> order.time);
        FileSource<Order> source =
                FileSource.forRecordStreamFormat(new Format(!shuffle), file).build();
        DataStream<Order> orders = env.fromSource(source, watermarks, "orders").setParallelism(1);
        // At parallelism 1 every key is local already, so the shuffle and its serialization can go.
        KeyedStream<Order, String> byUser = shuffle
                ? orders.keyBy(order -> order.user, Types.STRING)
                : DataStreamUtils.reinterpretAsKeyedStream(orders, order -> order.user, Types.STRING);
        byUser.transform("users", Types.POJO(Pane.class), new Users())
                .keyBy(pane -> 0, Types.INT)
                .process(new Results())
                .setParallelism(1)
                .sinkTo(new DiscardingSink<>())
                .setParallelism(1);
    }

    /** Parses on the source's fetcher thread, straight from the file's bytes. */
    static final class Format extends SimpleStreamFormat<Order> {
        private final boolean chained;

        Format(boolean chained) {
            this.chained = chained;
        }

        @Override
        public Reader<Order> createReader(Configuration config, FSDataInputStream in) throws IOException {
            FlinkJob.WATCH.start();
            JsonParser json = new JsonFactory().createParser(in);
            return new Reader<>() {
                private final Map<String, String> names = new HashMap<>();

                @Override
                public Order read() throws IOException {
                    Order order = Order.parseFast(json);
                    if (order != null && chained) {
                        // Shared instances and cached hashes take work off the task thread, which is the bottleneck.
                        order.category = names.computeIfAbsent(order.category, name -> name);
                        order.product = names.computeIfAbsent(order.product, name -> name);
                        int unusedHash = order.user.hashCode();
                    }
                    return order;
                }

                @Override
                public void close() throws IOException {
                    json.close();
                }
            };
        }

        @Override
        public TypeInformation<Order> getProducedType() {
            return Types.POJO(Order.class);
        }
    }

    /** Dedupe, sessions and buyers. Partial panes are flushed before each barrier, so they need no state. */
    private static final class Users extends AbstractStreamOperator<Pane>
            implements OneInputStreamOperator<Order, Pane> {
        private transient ValueState<byte[]> user;
        private transient TreeMap<Long, Pane> open;
        private long watermark = Long.MIN_VALUE;

        @Override
        public void open() throws Exception {
            user = getPartitionedState(new ValueStateDescriptor<>("user", byte[].class));
            open = new TreeMap<>();
        }

        @Override
        public void processElement(StreamRecord<Order> element) throws IOException {
            Order order = element.getValue();
            if (order.time <= watermark) {
                return;
            }
            Pane pane = open.computeIfAbsent(Rules.floor(order.time, MINUTE), Pane::at);
            user.update(UserRecord.apply(user.value(), order, pane));
        }

        @Override
        public void processWatermark(Watermark mark) throws Exception {
            watermark = mark.getTimestamp();
            flushUntil(watermark);
            super.processWatermark(mark);
        }

        @Override
        public void prepareSnapshotPreBarrier(long checkpoint) {
            if (!open.isEmpty()) {
                FlinkJob.CHECKPOINTS.accumulateAndGet((int) checkpoint, Math::max);
            }
            flushUntil(Long.MAX_VALUE);
        }

        private void flushUntil(long time) {
            while (!open.isEmpty() && open.firstKey() + MINUTE <= time) {
                Pane pane = open.pollFirstEntry().getValue();
                output.collect(new StreamRecord<>(pane, pane.start));
            }
        }
    }

    private static final class Results extends KeyedProcessFunction<Integer, Pane, Long> {
        private transient ValueState<Board> state;

        @Override
        public void open(OpenContext context) {
            state = getRuntimeContext().getState(new ValueStateDescriptor<>("board", Types.POJO(Board.class)));
        }

        @Override
        public void processElement(Pane pane, Context context, Collector<Long> out) throws IOException {
            Board board = state.value();
            if (board == null) {
                board = new Board();
            }
            board.add(pane);
            state.update(board);
            context.timerService().registerEventTimeTimer(pane.start + MINUTE);
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<Long> out) throws IOException {
            Board board = state.value();
            board.closeUntil(time, FlinkJob.DIGEST);
            state.update(board);
            FlinkJob.WATCH.stop();
        }
    }
}
