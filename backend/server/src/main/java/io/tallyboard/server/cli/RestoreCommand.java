package io.tallyboard.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.json.Json;
import io.tallyboard.server.backup.Restore;
import io.tallyboard.server.data.ShopFile;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Unpack a backup into an empty data directory.", sortOptions = false)
final class RestoreCommand implements Runnable {
    private record Restored(String data, String zone, String currency) {}

    @Parameters(paramLabel = "FILE", description = "A file that `backup` wrote.")
    private Path file;

    @Mixin
    private DataOption data;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public void run() {
        ShopFile shop = new Restore(file, data.directory()).run();
        Restored restored =
                new Restored(data.directory().root().toString(), shop.zone().getId(), shop.currency());
        if (json) {
            System.out.println(new String(Json.write(restored), UTF_8));
        } else {
            System.out.printf("Restored into %s (%s, %s).%n", restored.data(), restored.zone(), restored.currency());
            System.out.println("Its first start recounts the events, and generates new tokens unless you set them.");
        }
    }
}
