package io.tallyboard.server.cli;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts a server. Each stands for the setting of the same name. */
public final class ShopOptions {
    @Option(names = "--port", paramLabel = "PORT", description = "The port to listen on (default: 8080; 0 picks one).")
    private @Nullable Integer port;

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on (default: 127.0.0.1).")
    private @Nullable String host;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description =
                    "The shop's time zone, such as Asia/Shanghai (default: the stored one, at first the machine's).")
    private @Nullable String zone;

    @Option(
            names = "--currency",
            paramLabel = "CODE",
            description = "The shop's currency (default: the stored one, at first USD).")
    private @Nullable String currency;

    /** The settings that were given, in a map that the caller may add to. */
    public Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        putIfGiven(settings, "port", port);
        putIfGiven(settings, "host", host);
        putIfGiven(settings, "zone", zone);
        putIfGiven(settings, "currency", currency);
        return settings;
    }

    static void putIfGiven(Map<String, String> settings, String name, @Nullable Object value) {
        if (value != null) {
            settings.put("tallyboard." + name, value.toString());
        }
    }
}
