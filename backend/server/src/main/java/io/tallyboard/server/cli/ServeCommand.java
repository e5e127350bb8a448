package io.tallyboard.server.cli;

import io.tallyboard.server.access.Role;
import io.tallyboard.server.access.Tokens;
import io.tallyboard.server.launch.ServeOptions;
import io.tallyboard.server.launch.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the server.", sortOptions = false)
final class ServeCommand implements Runnable {
    @Mixin
    private ShopOptions shop;

    @Mixin
    private DataOption data;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A file of settings (default: tallyboard.properties in the data directory).")
    private @Nullable Path config =
            Variables.get("TALLYBOARD_CONFIG").map(Path::of).orElse(null);

    @Option(
            names = "--kafka",
            paramLabel = "HOSTS",
            description = "Join the cluster on these Kafka brokers, such as kafka-1:9092,kafka-2:9092.")
    private @Nullable String kafka;

    @Override
    public void run() {
        Path root = data.directory().root();
        boolean firstStart = !Files.exists(root.resolve(Tokens.FILE));
        Map<String, String> settings = shop.settings();
        ShopOptions.putIfGiven(settings, "kafka", kafka);
        Server.run(new ServeOptions(root, config, settings), server -> announce(server, firstStart));
    }

    /** What a server prints ends up in logs. So a token is shown once, and only if nobody can know it otherwise. */
    private void announce(Server.Started server, boolean firstStart) {
        Path root = data.directory().root();
        System.out.printf(
                "Tallyboard is running at %s (%s, %s), with its data in %s%n",
                server.url(), server.profile().zone(), server.profile().currency(), root);
        if (firstStart && server.tokens().isGenerated(Role.VIEW)) {
            System.out.println("Open the wall: " + server.link(Role.VIEW));
        } else {
            System.out.println("Open that address for the wall, which asks a new browser for the view token.");
        }
        if (server.tokens().isGenerated(Role.VIEW) || server.tokens().isGenerated(Role.ADMIN)) {
            System.out.println("The generated tokens are in " + root.resolve(Tokens.FILE));
        }
    }
}
