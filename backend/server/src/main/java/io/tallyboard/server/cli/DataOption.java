package io.tallyboard.server.cli;

import io.tallyboard.server.data.DataDirectory;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The data directory. Its default does not depend on where a command is run, so every command finds the same shop. */
public final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:TALLYBOARD_DATA:-${env:HOME:-${sys:user.home}}/.tallyboard}",
            description = "The data directory (default: ~/.tallyboard).")
    private Path path;

    public DataDirectory directory() {
        return new DataDirectory(path.toAbsolutePath().normalize());
    }
}
