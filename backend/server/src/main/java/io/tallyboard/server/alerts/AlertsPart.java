package io.tallyboard.server.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.alert.Alert;
import io.tallyboard.core.alert.AlertState;
import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.dashboard.DashboardPart;
import io.tallyboard.server.node.Settings;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.List;

/** Puts the active alert on the dashboard. It is kept with the settings, so it outlives a restart and every node shows it. */
@Singleton
class AlertsPart implements DashboardPart {
    private static final String KEY = "alerts/state";

    private final Settings settings;
    private final Clock clock;
    private volatile AlertState state = AlertState.CALM;

    AlertsPart(Settings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
        settings.watch(KEY, this::reload);
    }

    AlertState state() {
        return state;
    }

    /** The new state holds here even if storing it throws: a full disk is a likely reason for orders to stop. */
    void update(AlertState next) {
        if (!next.equals(state)) {
            state = next;
            settings.put(KEY, new String(Json.write(next), UTF_8));
        }
    }

    @Override
    public String key() {
        return "alerts";
    }

    /** An alert's figures are the present's, so a dashboard of the past has none. */
    @Override
    public List<Alert> value(Dashboard dashboard) {
        Alert alert = state.alert();
        boolean past = dashboard.at().isBefore(clock.instant().minusSeconds(60));
        return alert == null || past ? List.of() : List.of(alert);
    }

    private void reload() {
        String stored = settings.get(KEY);
        state = stored == null ? AlertState.CALM : Json.read(stored.getBytes(UTF_8), AlertState.class);
    }
}
