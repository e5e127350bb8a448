package io.tallyboard.server.targets;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.dashboard.DashboardPart;
import io.tallyboard.server.node.Settings;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;

/** Keeps the targets, and puts the day's on the dashboard. */
@Singleton
class TargetPart implements DashboardPart {
    private static final String KEY = "targets";

    private final Settings settings;
    private volatile Targets targets = Targets.NONE;

    TargetPart(Settings settings) {
        this.settings = settings;
        settings.watch(KEY, this::reload);
    }

    Targets targets() {
        return targets;
    }

    void replace(Targets checked) {
        settings.put(KEY, new String(Json.write(checked), UTF_8));
    }

    @Override
    public String key() {
        return "target";
    }

    @Override
    public @Nullable Object value(Dashboard dashboard) {
        return targets.on(dashboard.day());
    }

    private void reload() {
        String stored = settings.get(KEY);
        targets = stored == null ? Targets.NONE : Json.read(stored.getBytes(UTF_8), Targets.class);
    }
}
