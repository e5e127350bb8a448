package io.tallyboard.server.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.shard.Projection;
import io.tallyboard.core.shard.ShardParts;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.live.LiveWindows;
import io.tallyboard.core.window.live.Setup;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.catalogue.StoredCatalogue;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** Which windows there are, from the settings and the configuration. It also gives every shard its live windows. */
@Singleton
class WindowRegistry implements Projection.Factory {
    private static final String SETTINGS = "windows/";

    record Stored(long id, JsonNode definition) {}

    private record Snapshot(Map<String, NamedWindow> source, Setup setup) {}

    private final Settings settings;
    private final Shards shards;
    private final StoredCatalogue catalogue;
    private final Map<String, NamedWindow> configured;
    private volatile SortedMap<String, NamedWindow> windows = new TreeMap<>();
    private volatile @Nullable Snapshot snapshot;

    WindowRegistry(Settings settings, Shards shards, StoredCatalogue catalogue, Config config) {
        this.settings = settings;
        this.shards = shards;
        this.catalogue = catalogue;
        this.configured = ConfiguredWindows.read(config, shards.isCluster());
        settings.watch(SETTINGS, this::load);
    }

    @Override
    public Projection open(ShardParts parts) {
        return LiveWindows.factory(this::setup, HeapShares.OF_THIS_PROCESS.windows())
                .open(parts);
    }

    /** By name. */
    Collection<NamedWindow> all() {
        return windows.values();
    }

    @Nullable
    NamedWindow find(String name) {
        return windows.get(name);
    }

    NamedWindow require(String name, @Nullable Role role) {
        NamedWindow window = find(name);
        if (window == null) {
            throw new Problem(404, "There is no window named " + InvalidField.quote(name) + ".");
        }
        if (!window.isVisibleTo(role)) {
            throw new Problem(403, "The view token allows only pinned windows.");
        }
        return window;
    }

    /** A window that still counts the same things keeps its results, unless it is to start {@code anew}. */
    synchronized NamedWindow put(String name, JsonNode json, boolean anew) {
        Definition definition = NamedWindow.check(name, json, shards.isCluster());
        refuseIfConfigured(name);
        NamedWindow old = find(name);
        if (old == null && windows.size() >= NamedWindow.MAX_COUNT) {
            throw new InvalidField(
                    "name", "would be one past the limit of " + NamedWindow.MAX_COUNT + " windows; delete one");
        }
        long id = old != null && !anew && old.definition().countsLike(definition)
                ? old.id()
                : ThreadLocalRandom.current().nextLong();
        settings.put(SETTINGS + name, new String(Json.write(new Stored(id, json)), UTF_8));
        return new NamedWindow(name, id, json, definition, false);
    }

    synchronized void delete(String name) {
        require(name, Role.ADMIN);
        refuseIfConfigured(name);
        settings.delete(SETTINGS + name);
    }

    private void refuseIfConfigured(String name) {
        if (configured.containsKey(name)) {
            throw new Problem(409, "This window is set by " + ConfiguredWindows.PREFIX + name + "; change it there.");
        }
    }

    private void load() {
        SortedMap<String, NamedWindow> loaded = new TreeMap<>();
        settings.list(SETTINGS).forEach((key, value) -> {
            String name = key.substring(SETTINGS.length());
            Stored stored = Json.read(value.getBytes(UTF_8), Stored.class);
            Definition definition = Definition.parse(stored.definition());
            loaded.put(name, new NamedWindow(name, stored.id(), stored.definition(), definition, false));
        });
        loaded.putAll(configured);
        windows = loaded;
    }

    /** Shards call this under their locks, so it takes none. */
    @SuppressWarnings("ReferenceEquality") // Both maps are replaced, never changed.
    private Setup setup() {
        Map<String, NamedWindow> source = windows;
        Map<String, String> categories = catalogue.get().categoryByProduct();
        Snapshot known = snapshot;
        if (known == null || known.source() != source || known.setup().categoryByProduct() != categories) {
            Map<Long, Definition> byId = new HashMap<>();
            source.values().forEach(window -> byId.put(window.id(), window.definition()));
            known = new Snapshot(source, new Setup(byId, categories));
            snapshot = known;
        }
        return known.setup();
    }
}
