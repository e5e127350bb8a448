package peers.flink;

import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import peers.Digest;
import peers.Options;
import peers.Stopwatch;

/** Runs the job on a local MiniCluster. The clock runs from the first line read to the last result. */
public final class FlinkJob {
    // The MiniCluster shares this JVM, so operators report through statics.
    static final Digest DIGEST = new Digest();
    static final Stopwatch WATCH = new Stopwatch();
    static final AtomicInteger CHECKPOINTS = new AtomicInteger();

    public static void main(String[] args) throws Exception {
        Options options = new Options(args, "--plain", "--rocksdb", "--parallelism", "--shuffle", "--checkpoint-ms");
        int parallelism = (int) options.number("--parallelism", 1);

        Configuration config = onLoopback();
        config.setString("execution.checkpointing.interval", options.number("--checkpoint-ms", 10_000) + " ms");
        config.setString(
                "execution.checkpointing.dir",
                Files.createTempDirectory("checkpoints").toUri().toString());
        if (options.has("--rocksdb")) {
            config.setString("state.backend.type", "rocksdb");
            config.setString("execution.checkpointing.incremental", "true");
            config.setString("state.backend.rocksdb.use-bloom-filter", "true");
            config.setString("taskmanager.memory.managed.size", "2 gb");
        }
        if (!options.has("--plain")) {
            config.setString("pipeline.object-reuse", "true");
            config.setString("execution.checkpointing.write-buffer-size", "1048576");
            config.setString("source.file.stream.io-fetch-size", "256 kb");
        }

        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(parallelism, config);
        Path file = new Path(options.file.toUri());
        if (options.has("--plain")) {
            PlainJob.build(env, file);
        } else {
            TunedJob.build(env, file, parallelism > 1 || options.has("--shuffle"));
        }
        long jobMillis = env.execute("dashboard").getNetRuntime();
        System.out.println(DIGEST.toJson());
        System.err.println(WATCH.report(DIGEST.lines()) + " whole_job_s=" + jobMillis / 1e3
                + (options.has("--plain") ? "" : " checkpoints_while_timed=" + CHECKPOINTS));
    }

    static Configuration onLoopback() {
        Configuration config = new Configuration();
        for (String key : new String[] {
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host"
        }) {
            config.setString(key, "127.0.0.1");
        }
        config.setString("rest.bind-port", "0");
        config.setString("restart-strategy.type", "none");
        config.setString("execution.runtime-mode", "STREAMING");
        config.setString("pipeline.generic-types", "false"); // fail rather than fall back to Kryo
        return config;
    }
}
