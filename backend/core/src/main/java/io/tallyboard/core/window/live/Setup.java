package io.tallyboard.core.window.live;

import io.tallyboard.core.window.definition.Definition;
import java.util.Map;

/**
 * What every shard is to run. It stays the same object until something changes.
 *
 * @param windows by id. A window that is made to count something else gets a new id, and starts anew.
 */
public record Setup(Map<Long, Definition> windows, Map<String, String> categoryByProduct) {}
