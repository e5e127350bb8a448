package io.tallyboard.server;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs {@code bin/tallyboard} on the jar that this build made. */
public final class Cli {
    public static final Path ROOT =
            Path.of(System.getProperty("project.root", "../..")).toAbsolutePath();

    public static final Path JAR = ROOT.resolve("backend/server/target/quarkus-app/quarkus-run.jar");

    public record Result(int status, String out, String err) {
        public JsonNode json() {
            return Json.read(out.getBytes(StandardCharsets.UTF_8), JsonNode.class);
        }
    }

    public record Running(Process process, Path outFile, Path errFile) {
        public String out() {
            return read(outFile);
        }

        public String err() {
            return read(errFile);
        }

        public Result finish() {
            try {
                process.onExit().orTimeout(3, TimeUnit.MINUTES).join();
                return new Result(process.exitValue(), out(), err());
            } finally {
                process.destroyForcibly();
            }
        }
    }

    private Cli() {}

    public static Result run(String... arguments) {
        return start(Map.of(), arguments).finish();
    }

    public static Running start(Map<String, String> environment, String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(ROOT.resolve("bin/tallyboard").toString()));
        command.addAll(List.of(arguments));
        try {
            Path out = tempFile();
            Path err = tempFile();
            ProcessBuilder builder =
                    new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("TALLYBOARD_"));
            builder.environment().put("TALLYBOARD_JAR", JAR.toString());
            // Test processes are short-lived: the optimising compiler would cost more than it saves.
            builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:-AlwaysPreTouch");
            builder.environment().putAll(environment);
            Process process = builder.start();
            Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
            return new Running(process, out, err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path tempFile() throws IOException {
        Path file = Files.createTempFile("tallyboard-test", ".log");
        file.toFile().deleteOnExit();
        return file;
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
