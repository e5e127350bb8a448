package io.tallyboard.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.json.Json;
import io.tallyboard.server.backup.Archive;
import io.tallyboard.server.data.DataDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Save a running server's events and settings to a file.", sortOptions = false)
final class BackupCommand implements Callable<Integer> {
    private record Saved(String file, long bytes) {}

    @Parameters(paramLabel = "FILE", description = "The zip file to write. It must not exist.")
    private Path file;

    @Mixin
    private ServerAccess server;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws InterruptedException {
        Path target = file.toAbsolutePath().normalize();
        if (Files.exists(target)) {
            throw new CommandFailed(target + " exists; a backup never replaces a file");
        }
        try {
            WholeFile.write(target, this::download);
            Saved saved = new Saved(target.toString(), Files.size(target));
            System.out.println(
                    json
                            ? new String(Json.write(saved), UTF_8)
                            : "Saved %s (%,d bytes)".formatted(saved.file(), saved.bytes()));
            return 0;
        } catch (IOException e) {
            throw new CommandFailed("the backup failed, and no file was kept: " + DataDirectory.reasonOf(e));
        }
    }

    private void download(Path draft) throws IOException, InterruptedException {
        try (InputStream in = server.api().postOnce("/api/backup");
                OutputStream out = Files.newOutputStream(draft)) {
            in.transferTo(out);
        }
        Archive.checkComplete(draft);
    }
}
