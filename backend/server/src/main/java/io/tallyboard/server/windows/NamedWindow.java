package io.tallyboard.server.windows;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.server.access.Role;
import org.jspecify.annotations.Nullable;

/**
 * A live window as the admin defined it.
 *
 * @param id what the shards know it by
 * @param configured whether it comes from the configuration, and so cannot be changed while the server runs
 */
record NamedWindow(String name, long id, JsonNode json, Definition definition, boolean configured) {
    static final int MAX_COUNT = 32;

    private static final String NAME = "(?!(evaluate|preview)$)[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,63}";

    /** The definition, if it can run live under this name. */
    static Definition check(String name, JsonNode json, boolean inCluster) {
        if (!name.matches(NAME)) {
            throw new InvalidField("name", "must be up to 64 letters, digits, _, - and ., and not evaluate or preview");
        }
        return check(json, inCluster);
    }

    static Definition check(JsonNode json, boolean inCluster) {
        Definition definition = Definition.parse(json);
        if (inCluster) {
            definition.checkFitsShards();
        }
        return definition;
    }

    boolean isVisibleTo(@Nullable Role role) {
        return role == Role.ADMIN || definition.pinned();
    }

    /** A filter may name users or orders, which only the admin may see. */
    JsonNode jsonFor(@Nullable Role role) {
        JsonNode shown = json.deepCopy();
        if (role != Role.ADMIN && shown.get("filter") instanceof ObjectNode filter) {
            filter.remove(Definition.IDS);
        }
        return shown;
    }
}
