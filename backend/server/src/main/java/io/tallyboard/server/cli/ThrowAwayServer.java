package io.tallyboard.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RunningServer;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/**
 * A default server on temporary data, both gone when this program ends. It is a process of its own, so that it shares no
 * heap, and no garbage collection, with the driver that times it.
 */
record ThrowAwayServer(RunningServer running, String viewLink) {
    static ThrowAwayServer start(ZoneId zone, String... moreOptions) throws IOException {
        Path data = Files.createTempDirectory("tallyboard-load-");
        ProcessBuilder builder = new ProcessBuilder(serve(data, zone)).redirectError(Redirect.INHERIT);
        builder.command().addAll(List.of(moreOptions));
        // The environment may hold a real server's settings, such as its Kafka cluster.
        builder.environment().keySet().removeIf(name -> name.startsWith("TALLYBOARD_"));
        Process process = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            process.destroyForcibly().onExit().join();
            DataDirectory.delete(data);
        }));
        String announcement = process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.contains("?token="))
                .findFirst()
                .orElse(null);
        RunningServer running = RunningServer.in(new DataDirectory(data));
        if (announcement == null || running == null) {
            throw new CommandFailed("the throw-away server did not start");
        }
        return new ThrowAwayServer(running, announcement.substring(announcement.indexOf("http")));
    }

    /** This same program, with the same JVM options but none of its settings. */
    private static List<String> serve(Path data, ZoneId zone) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.removeIf(option -> option.startsWith("-Dtallyboard."));
        // It is killed, so it cannot remove its own temporary files, such as RocksDB's unpacked library.
        command.add("-Djava.io.tmpdir=" + data);
        command.addAll(List.of("-jar", System.getProperty("java.class.path"), "serve"));
        command.addAll(List.of("--port", "0", "--data", data.toString(), "--zone=" + zone.getId()));
        return command;
    }
}
