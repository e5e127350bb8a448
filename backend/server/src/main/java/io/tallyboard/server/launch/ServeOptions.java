package io.tallyboard.server.launch;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command asks of a server.
 *
 * @param configFile if null, {@code tallyboard.properties} in the data directory, where there is one
 * @param settings by full name, such as {@code tallyboard.port}; they win over variables and the file
 */
public record ServeOptions(Path data, @Nullable Path configFile, Map<String, String> settings) {}
