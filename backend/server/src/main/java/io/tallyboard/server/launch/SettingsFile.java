package io.tallyboard.server.launch;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.node.StartRefused;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** A properties file of settings, as people save it. */
final class SettingsFile {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Any other name is refused: a misspelt currency that was passed over would make the shop's USD for good. */
    private static final List<String> SETTINGS = List.of(
            "host|port|zone|currency|allowed-origins|node-url",
            "(view|ingest|admin)-token",
            "(shopify|woocommerce)-secret",
            "(rates|windows|kafka\\.client)\\..+",
            "kafka(-(cluster|topic|partitions|replication|standbys|config|replace-settings))?");

    private SettingsFile() {}

    /** By full name. Throws {@link StartRefused} saying what is wrong with it. */
    static Map<String, String> read(Path file) {
        Properties properties = load(file);
        Map<String, String> settings = new TreeMap<>();
        for (String name : properties.stringPropertyNames()) {
            if (!isKnown(name)) {
                throw new StartRefused(file + " has the unknown setting " + InvalidField.quote(name)
                        + "; they have names such as tallyboard.zone, and docs/operations.md lists them");
            }
            settings.put(name, properties.getProperty(name).strip());
        }
        return settings;
    }

    private static boolean isKnown(String name) {
        return name.startsWith("quarkus.")
                || SETTINGS.stream().anyMatch(setting -> name.matches("tallyboard\\.(" + setting + ")"));
    }

    private static Properties load(Path file) {
        Properties properties = new Properties();
        try {
            properties.load(new StringReader(Files.readString(file).replace(BYTE_ORDER_MARK, "")));
            return properties;
        } catch (CharacterCodingException e) {
            throw unreadable(file, "save it as UTF-8");
        } catch (IOException e) {
            throw unreadable(file, DataDirectory.reasonOf(e));
        } catch (IllegalArgumentException badEscape) {
            throw unreadable(file, "write each backslash twice");
        }
    }

    private static StartRefused unreadable(Path file, String reason) {
        return new StartRefused("cannot read the configuration file " + file + ": " + reason);
    }
}
