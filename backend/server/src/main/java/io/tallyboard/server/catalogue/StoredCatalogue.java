package io.tallyboard.server.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.web.Room;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The catalogue in force. It is the same object until the catalogue is replaced.
 *
 * <p>A setting is too small for it, so each edition is stored in parts and then published by one more key. The highest
 * published edition holds, so neither a crash nor two admins at once can leave a mixture.
 */
@Singleton
public class StoredCatalogue implements Supplier<Catalogue> {
    private static final String PARTS = "catalogue/parts/";
    private static final String PUBLISHED = "catalogue/published/";

    /** As JSON a character takes six bytes at most, so a part stays under 500 kB. */
    private static final int PART_CHARACTERS = 75_000;

    private static final int ENTRY_BYTES = 88;

    record Part(Map<String, String> categoryByProduct) {}

    private final Settings settings;
    private volatile Catalogue current = Catalogue.EMPTY;
    private volatile String edition = "";
    private volatile long heapBytes;

    StoredCatalogue(Settings settings, Room room) {
        room.setAside(() -> heapBytes);
        this.settings = settings;
        settings.watch(PUBLISHED, this::load);
    }

    @Override
    public Catalogue get() {
        return current;
    }

    /** What one product takes: its entry, and its names both there and in the settings. */
    static long heapOf(String product, String category) {
        return ENTRY_BYTES + 2L * (product + category).getBytes(UTF_8).length;
    }

    /** It blocks until the new catalogue is durable. */
    synchronized void replace(Map<String, String> categoryByProduct) {
        long number = edition.isEmpty() ? 1 : Long.parseLong(edition.substring(0, edition.indexOf('-'))) + 1;
        String next = "%012d-%s".formatted(number, UUID.randomUUID());
        List<Part> parts = split(categoryByProduct);
        for (int i = 0; i < parts.size(); i++) {
            settings.put(PARTS + next + "/" + i, new String(Json.write(parts.get(i)), UTF_8));
        }
        settings.put(PUBLISHED + next, Integer.toString(parts.size()));
        deleteBefore(PUBLISHED, next);
        deleteBefore(PARTS, next);
    }

    private void deleteBefore(String prefix, String kept) {
        settings.list(prefix).headMap(prefix + kept).keySet().forEach(settings::delete);
    }

    private void load() {
        SortedMap<String, String> published = settings.list(PUBLISHED);
        String newest = published.isEmpty() ? "" : published.lastKey().substring(PUBLISHED.length());
        if (newest.compareTo(edition) <= 0) {
            return;
        }
        Map<String, String> categoryByProduct = new HashMap<>();
        Map<String, String> categories = new HashMap<>();
        for (String part : settings.list(PARTS + newest + "/").values()) {
            Json.read(part.getBytes(UTF_8), Part.class).categoryByProduct().forEach((product, category) -> {
                categoryByProduct.put(product, categories.computeIfAbsent(category, first -> first));
            });
        }
        heapBytes = categoryByProduct.entrySet().stream()
                .mapToLong(entry -> heapOf(entry.getKey(), entry.getValue()))
                .sum();
        current = new Catalogue(Collections.unmodifiableMap(categoryByProduct));
        edition = newest;
    }

    private static List<Part> split(Map<String, String> categoryByProduct) {
        List<Part> parts = new ArrayList<>();
        int room = 0;
        for (Map.Entry<String, String> entry : categoryByProduct.entrySet()) {
            if (room <= 0) {
                parts.add(new Part(new HashMap<>()));
                room = PART_CHARACTERS;
            }
            parts.get(parts.size() - 1).categoryByProduct().put(entry.getKey(), entry.getValue());
            room -= entry.getKey().length() + entry.getValue().length() + 1;
        }
        return parts;
    }
}
