package peers.flink;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import peers.Options;

/**
 * Runs a JSON array of {@code evaluate} bodies through Flink's window operators, and prints a list for each: a line for
 * every firing and every late order. Orders travel as their positions; the MiniCluster shares this JVM's statics.
 */
public final class FiringsJob {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final List<Run> RUNS = new ArrayList<>();

    /** One stream's operators are chained on one thread, so a firing can read which order caused it. */
    private static final class Run {
        JsonNode window;
        JsonNode orders;
        int position;
        final List<String> lines = new ArrayList<>();
        final Map<String, Integer> firedByKey = new HashMap<>();
    }

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(1, FlinkJob.onLoopback());
        for (JsonNode body : JSON.readTree(new Options(args).file.toFile())) {
            Run run = new Run();
            run.window = body.get("window");
            run.orders = body.get("orders");
            RUNS.add(run);
            build(env, RUNS.size() - 1);
        }
        env.execute("firings");
        System.out.println(
                JSON.writeValueAsString(RUNS.stream().map(run -> run.lines).toList()));
    }

    private static void build(StreamExecutionEnvironment env, int run) {
        JsonNode window = RUNS.get(run).window;
        DataStream<Long> positions = env.fromSequence(0, RUNS.get(run).orders.size() - 1L)
                .transform("watermarks", Types.LONG, new Watermarks(run));
        String groupBy = window.path("group_by").asText();
        KeyedStream<Long, String> keyed = DataStreamUtils.reinterpretAsKeyedStream(
                positions, position -> order(run, position).path(groupBy).asText("null"), Types.STRING);
        if (window.has("count")) {
            long count = window.get("count").asLong();
            (window.has("count_slide")
                            ? keyed.countWindow(count, window.get("count_slide").asLong())
                            : keyed.countWindow(count))
                    .process(new Recorder<>(run), Types.LONG)
                    .sinkTo(new DiscardingSink<>());
            return;
        }
        OutputTag<Long> late = new OutputTag<>("late", Types.LONG);
        SingleOutputStreamOperator<Long> fired = keyed.window(assigner(window, run))
                .allowedLateness(duration(window, "allowed_lateness"))
                .sideOutputLateData(late)
                .process(new Recorder<>(run), Types.LONG);
        fired.sinkTo(new DiscardingSink<>());
        fired.getSideOutput(late)
                .filter(position -> RUNS.get(run).lines.add("late " + position))
                .sinkTo(new DiscardingSink<>());
    }

    private static WindowAssigner<? super Long, TimeWindow> assigner(JsonNode window, int run) {
        if (window.has("gap_field")) {
            return EventTimeSessionWindows.<Long>withDynamicGap(
                    position -> order(run, position).get("gap_ms").asLong());
        }
        if (window.has("gap")) {
            return EventTimeSessionWindows.withGap(duration(window, "gap"));
        }
        Duration size = duration(window, "size");
        return window.has("slide")
                ? SlidingEventTimeWindows.of(size, duration(window, "slide"), duration(window, "offset"))
                : TumblingEventTimeWindows.of(size, duration(window, "offset"));
    }

    private static Duration duration(JsonNode window, String key) {
        return Duration.parse(window.path(key).asText("PT0S"));
    }

    private static JsonNode order(int run, long position) {
        return RUNS.get(run).orders.get((int) position);
    }

    /** A watermark after every order, where Flink's own would come on a timer and differ from run to run. */
    private static final class Watermarks extends AbstractStreamOperator<Long>
            implements OneInputStreamOperator<Long, Long> {
        private final int run;
        private long latest = Long.MIN_VALUE;

        Watermarks(int run) {
            this.run = run;
        }

        @Override
        public void processElement(StreamRecord<Long> element) {
            long time = order(run, element.getValue()).get("timestamp").asLong();
            RUNS.get(run).position = element.getValue().intValue();
            output.collect(element.replace(element.getValue(), time));
            if (time > latest) {
                latest = time;
                long disorder =
                        duration(RUNS.get(run).window, "out_of_orderness").toMillis();
                output.emitWatermark(new Watermark(latest - disorder - 1));
            }
        }

        /** The source's only watermark is the end of its input. */
        @Override
        public void processWatermark(Watermark mark) {
            RUNS.get(run).position = -1;
            output.emitWatermark(mark);
        }
    }

    private static final class Recorder<W extends Window> extends ProcessWindowFunction<Long, Long, String, W> {
        private final int run;

        Recorder(int run) {
            this.run = run;
        }

        @Override
        public void process(String key, Context context, Iterable<Long> positions, Collector<Long> out) {
            LongSummaryStatistics amounts = new LongSummaryStatistics();
            Set<String> users = new HashSet<>();
            for (long position : positions) {
                amounts.accept(order(run, position).get("amount").asLong());
                users.add(order(run, position).get("user_id").asText());
            }
            Run state = RUNS.get(run);
            String window = context.window() instanceof TimeWindow time
                    ? time.getStart() + ".." + time.getEnd()
                    : "#" + (state.firedByKey.merge(key, 1, Integer::sum) - 1);
            state.lines.add("after %d: %s %s orders=%d sales=%d.00 min=%d.00 max=%d.00 buyers=%d"
                    .formatted(
                            state.position,
                            key,
                            window,
                            amounts.getCount(),
                            amounts.getSum(),
                            amounts.getMin(),
                            amounts.getMax(),
                            users.size()));
        }
    }
}
