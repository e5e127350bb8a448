package io.tallyboard.server.alerts;

import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.tallyboard.core.alert.Alert;
import io.tallyboard.core.alert.AlertRules;
import io.tallyboard.core.alert.AlertState;
import io.tallyboard.core.store.StoreException;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Problem;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs the alert rules every few seconds, on the leading node. */
@Singleton
class Lookout {
    private static final Logger LOG = Logger.getLogger(Lookout.class);
    private static final long CHECK_EVERY_MILLIS = 3_000;
    private static final long STOP_MILLIS = 5_000;

    private final Shards shards;
    private final AlertsPart alerts;
    private final Webhook webhook;
    private final RecentDays days;
    private final Clock clock;
    private final Thread thread = new Thread(this::run, "alert-lookout");

    /** The id of a new alert that the last check found, and that this one must find too. */
    private @Nullable String suspected;

    Lookout(Shards shards, AlertsPart alerts, Settings settings, ShopProfile profile, Clock clock) {
        this.shards = shards;
        this.alerts = alerts;
        this.webhook = new Webhook(settings, shards::leads, Webhook.Patience.USUAL);
        this.days = new RecentDays(shards, profile.zone());
        this.clock = clock;
    }

    void start(@Observes StartupEvent event) {
        thread.setDaemon(true);
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        thread.interrupt();
        thread.join(STOP_MILLIS);
        webhook.close();
    }

    private void run() {
        try {
            while (true) {
                Thread.sleep(CHECK_EVERY_MILLIS);
                if (shards.leads()) {
                    check();
                    announce();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void check() {
        try {
            Instant now = clock.instant();
            AlertState next = AlertRules.check(alerts.state(), days.history(now), now);
            String found = newAlertId(next);
            if (found == null || found.equals(suspected)) {
                alerts.update(next);
            } else {
                // A new alert gets a second look, on fresh history. An import of today's orders looks like a stop for
                // as long as it runs, but like another one each time.
                days.review(now);
            }
            suspected = found;
        } catch (Problem | StoreException unavailable) {
            LOG.debug("Alerts wait for the store; the node's status says why", unavailable);
        } catch (RuntimeException e) {
            LOG.error("Alerts could not be checked", e);
        }
    }

    private @Nullable String newAlertId(AlertState next) {
        Alert found = next.alert();
        Alert active = alerts.state().alert();
        return found == null || (active != null && active.id().equals(found.id())) ? null : found.id();
    }

    private void announce() {
        Alert active = alerts.state().alert();
        if (active != null) {
            webhook.announce(active);
        }
    }
}
