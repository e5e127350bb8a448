package io.tallyboard.bench.frame;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a benchmark works with: its options, fresh seeds, a scratch folder, and the programs to run. */
public final class Bench implements AutoCloseable {
    public static final ObjectMapper JSON = new ObjectMapper();

    private static final Path HOME = Path.of(Objects.requireNonNull(System.getenv("BENCHMARKS_HOME")));

    /** What a program printed. */
    public record Output(String out, String err) {
        /** A figure that a peer reported as {@code name=value}. */
        public double figure(String name) {
            Matcher found = Pattern.compile("(?<![a-z_])" + name + "=([\\d.]+)").matcher(err);
            check(found.find(), "no " + name + " in: " + err);
            return Double.parseDouble(found.group(1));
        }
    }

    private final String[] args;
    private final Path scratch = Files.createTempDirectory("tallyboard-bench");
    private long nextSeed;

    public Bench(String[] args) throws IOException {
        this.args = args;
        nextSeed = option("seed", new Random().nextInt(1_000_000));
    }

    public long option(String name, long otherwise) {
        for (String arg : args) {
            if (arg.startsWith("--" + name + "=")) {
                return Long.parseLong(arg.substring(arg.indexOf('=') + 1));
            }
        }
        return otherwise;
    }

    public long rounds() {
        return option("rounds", 3);
    }

    public long freshSeed() {
        System.out.println("seed " + nextSeed);
        return nextSeed++;
    }

    /** A path in the scratch folder, cleared of what was there. */
    public Path scratch(String name) throws IOException {
        delete(scratch.resolve(name));
        return scratch.resolve(name);
    }

    /** Writes the dashboard job's orders on a fresh seed, and waits until the disk has them. */
    public Path orders(String name, long lines, String... options) throws IOException, InterruptedException {
        Path file = scratch(name);
        List<String> arguments = new ArrayList<>(List.of(file.toString(), "--lines=" + lines, "--seed=" + freshSeed()));
        arguments.addAll(List.of(options));
        launch("driver", "peers.Generator", arguments.toArray(String[]::new));
        sync(file);
        return file;
    }

    /** A fresh file would otherwise be written out while one side is being timed. */
    public void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
    }

    /** Runs a class of one engine's build to its end. */
    public Output launch(String engine, String mainClass, String... arguments)
            throws IOException, InterruptedException {
        return run(launcher(engine, mainClass, arguments));
    }

    public ProcessBuilder launcher(String engine, String mainClass, String... arguments) {
        return command(HOME.resolve("launch"), Stream.concat(Stream.of(engine, mainClass), Stream.of(arguments)));
    }

    /** {@code bin/tallyboard}, as users run it. */
    public ProcessBuilder tallyboard(String... arguments) {
        return program("bin/tallyboard", arguments);
    }

    /** A script of the project, by its path from the root. */
    public ProcessBuilder program(String path, String... arguments) {
        return command(HOME.resolveSibling(path), Stream.of(arguments));
    }

    /** Runs a program to its end. It must succeed. */
    public Output run(ProcessBuilder program) throws IOException, InterruptedException {
        Path out = scratch("out.txt");
        Path err = scratch("err.txt");
        int status = program.redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start()
                .waitFor();
        Output output = new Output(Files.readString(out).strip(), Files.readString(err));
        check(status == 0, program.command() + " failed:\n" + output.out() + "\n" + output.err());
        return output;
    }

    /** A figure from a run with a wrong answer is worth nothing, so a failed check ends the benchmark. */
    public static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    public static double secondsSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e9;
    }

    @Override
    public void close() throws IOException {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        delete(scratch);
    }

    private ProcessBuilder command(Path program, Stream<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(program.toString()), arguments).toList());
        builder.environment().put("TMPDIR", scratch.toString());
        return builder;
    }

    private static void delete(Path path) throws IOException {
        if (Files.exists(path)) {
            try (Stream<Path> tree = Files.walk(path)) {
                for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(entry);
                }
            }
        }
    }
}
