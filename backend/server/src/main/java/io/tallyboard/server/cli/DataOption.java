package io.tallyboard.server.cli;

import io.tallyboard.server.data.DataDirectory;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The data directory. Its default does not depend on where a command is run, so every command finds the same shop. */
public final class DataOption {
    @Option(names = "--data", paramLabel = "DIR", description = "The data directory (default: ~/.tallyboard).")
    private @Nullable Path path;

    public DataDirectory directory() {
        return new DataDirectory(
                (path == null ? usual() : path).toAbsolutePath().normalize());
    }

    private static Path usual() {
        String home = Variables.get("HOME").orElse(System.getProperty("user.home"));
        return Path.of(Variables.get("TALLYBOARD_DATA").orElse(home + "/.tallyboard"));
    }
}
