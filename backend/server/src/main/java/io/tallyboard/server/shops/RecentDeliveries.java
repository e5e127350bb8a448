package io.tallyboard.server.shops;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.Settings;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/**
 * The last deliveries that did not fail. Their events are in the ledger, so this list is only for show: each process
 * keeps its own in memory, and copies it to the settings now and then for other nodes and its next start to read.
 */
@Singleton
class RecentDeliveries {
    static final int KEPT = 100;

    private static final Logger LOG = Logger.getLogger(RecentDeliveries.class);
    private static final String LISTS = "shops/recent/";
    private static final long SAVE_EVERY_SECONDS = 5;

    private final Settings settings;
    private final String ownKey = LISTS + UUID.randomUUID();
    private final ScheduledExecutorService saver =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "recent-deliveries"));

    // Guarded by this object's lock.
    private final List<Entry> own = new ArrayList<>();

    // Only the saver touches it.
    private List<Entry> saved = List.of();

    RecentDeliveries(Settings settings) {
        this.settings = settings;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Saving logs its own failures.
    void start(@Observes StartupEvent event) {
        saver.scheduleWithFixedDelay(this::save, SAVE_EVERY_SECONDS, SAVE_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        saver.execute(this::save);
        saver.shutdown();
        saver.awaitTermination(SAVE_EVERY_SECONDS, TimeUnit.SECONDS);
    }

    /** It takes the place of an entry with the same id. */
    synchronized void add(Entry entry) {
        own.removeIf(other -> other.id().equals(entry.id()));
        own.add(0, entry);
        if (own.size() > KEPT) {
            own.remove(KEPT);
        }
    }

    /** Newest first. */
    List<Entry> list() {
        List<Entry> all = new ArrayList<>(own());
        others().values().forEach(all::addAll);
        all.sort(Entry.NEWEST_FIRST);
        Set<String> ids = new HashSet<>();
        return all.stream().filter(entry -> ids.add(entry.id())).limit(KEPT).toList();
    }

    private synchronized List<Entry> own() {
        return List.copyOf(own);
    }

    private Map<String, List<Entry>> others() {
        Map<String, List<Entry>> others = new HashMap<>();
        settings.list(LISTS).forEach((key, json) -> {
            if (!key.equals(ownKey)) {
                others.put(key, List.of(Json.read(json.getBytes(UTF_8), Entry[].class)));
            }
        });
        return others;
    }

    private void save() {
        List<Entry> entries = own();
        if (entries.equals(saved)) {
            return;
        }
        try {
            settings.put(ownKey, new String(Json.write(entries), UTF_8));
            saved = entries;
            Set<Entry> shown = Set.copyOf(list());
            others().forEach((key, theirs) -> {
                if (Collections.disjoint(shown, theirs)) {
                    settings.delete(key);
                }
            });
        } catch (RuntimeException e) {
            LOG.debug("The list of recent deliveries was not saved", e);
        }
    }
}
