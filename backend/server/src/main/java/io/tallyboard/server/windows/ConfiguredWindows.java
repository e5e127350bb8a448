package io.tallyboard.server.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.bytes.Bytes;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.server.node.StartRefused;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.microprofile.config.Config;

/** The windows of the configuration: {@code tallyboard.windows.NAME} holds a definition as JSON. */
public final class ConfiguredWindows {
    static final String PREFIX = "tallyboard.windows.";

    private ConfiguredWindows() {}

    /** Throws {@link StartRefused} if one is wrong. */
    public static void check(Config config, boolean inCluster) {
        read(config, inCluster);
    }

    static Map<String, NamedWindow> read(Config config, boolean inCluster) {
        Map<String, NamedWindow> windows = new HashMap<>();
        for (String property : config.getPropertyNames()) {
            if (property.startsWith(PREFIX)) {
                NamedWindow window =
                        read(property, config.getConfigValue(property).getRawValue(), inCluster);
                windows.put(window.name(), window);
            }
        }
        if (windows.size() > NamedWindow.MAX_COUNT) {
            throw new StartRefused(PREFIX + "* may set at most " + NamedWindow.MAX_COUNT + " windows");
        }
        return windows;
    }

    private static NamedWindow read(String property, String text, boolean inCluster) {
        // A variable's underscores arrive as dots.
        String name = property.substring(PREFIX.length()).replace('.', '-');
        try {
            JsonNode json = JsonBodies.tree(text.getBytes(UTF_8));
            // The same on every node and after every restart, until the definition changes.
            byte[] identity = (name + json).getBytes(UTF_8);
            long id = Bytes.hash(identity, 0, identity.length);
            return new NamedWindow(name, id, json, NamedWindow.check(name, json, inCluster), true);
        } catch (InvalidField invalid) {
            throw new StartRefused(property + ": " + invalid.field() + " " + invalid.reason());
        }
    }
}
