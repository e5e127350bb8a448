package io.tallyboard.server.alerts;

import io.tallyboard.core.alert.Alert;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.node.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Posts each alert once to the admin's address. Such an address is often a secret, so it is never logged. */
final class Webhook implements AutoCloseable {
    static final String URL_KEY = "alerts/webhook";
    static final String ANNOUNCED_KEY = "alerts/announced";

    /** How long an attempt may take, and the pause before each one. */
    record Patience(Duration timeout, List<Duration> pauses) {
        static final Patience USUAL = new Patience(
                Duration.ofSeconds(10),
                List.of(
                        Duration.ZERO,
                        Duration.ofSeconds(2),
                        Duration.ofSeconds(10),
                        Duration.ofSeconds(30),
                        Duration.ofSeconds(60)));
    }

    /** Chat tools' incoming webhooks show {@code text}. */
    record Message(String text, Alert alert) {}

    private static final Logger LOG = Logger.getLogger(Webhook.class);
    private static final int NO_ANSWER = 0;

    private final Settings settings;
    private final BooleanSupplier leads;
    private final Patience patience;
    private final ExecutorService sender = Executors.newSingleThreadExecutor(work -> new Thread(work, "alert-webhook"));
    private volatile @Nullable String takenOn;

    Webhook(Settings settings, BooleanSupplier leads, Patience patience) {
        this.settings = settings;
        this.leads = leads;
        this.patience = patience;
    }

    /** Returns at once, and may be called again and again while an alert lasts. */
    void announce(Alert alert) {
        boolean known = alert.id().equals(takenOn) || alert.id().equals(settings.get(ANNOUNCED_KEY));
        if (!known && settings.get(URL_KEY) != null) {
            takenOn = alert.id();
            sender.execute(() -> deliver(alert));
        }
    }

    /** Lets a delivery that is under way finish and be noted, so that the next start does not repeat it. */
    @Override
    public void close() {
        sender.shutdown();
        try {
            sender.awaitTermination(2, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        sender.shutdownNow();
    }

    private void deliver(Alert alert) {
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
        try {
            for (Duration pause : patience.pauses()) {
                Thread.sleep(pause.toMillis());
                String url = settings.get(URL_KEY);
                if (url == null || !leads.getAsBoolean()) {
                    takenOn = null;
                    return;
                }
                if (!isWorthRetrying(post(http, url, alert))) {
                    break;
                }
            }
            settings.put(ANNOUNCED_KEY, alert.id());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            LOG.warnf("The sending of alert %s could not be noted, so a restart may repeat it: %s", alert.id(), e);
        }
    }

    private int post(HttpClient http, String url, Alert alert) throws InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header("Content-Type", "application/json")
                .timeout(patience.timeout())
                .POST(BodyPublishers.ofByteArray(Json.write(new Message(describe(alert), alert))))
                .build();
        try {
            // The time-out ends with the headers, so the body, which might never end, is not read.
            HttpResponse<InputStream> response = http.send(request, BodyHandlers.ofInputStream());
            response.body().close();
            if (response.statusCode() / 100 != 2) {
                LOG.warnf("The alert webhook answered %d to %s", response.statusCode(), alert.id());
            }
            return response.statusCode();
        } catch (IOException e) {
            LOG.warnf(
                    "The alert webhook did not answer %s: %s",
                    alert.id(), e.getClass().getSimpleName());
            return NO_ANSWER;
        }
    }

    private static boolean isWorthRetrying(int status) {
        return status == NO_ANSWER || status == 408 || status == 429 || status >= 500;
    }

    private static String describe(Alert alert) {
        String change = switch (alert.kind()) {
            case SURGE -> "surged";
            case SLUMP -> "slumped";
            case STOPPED -> "stopped";
        };
        return String.format(
                Locale.ROOT,
                "Tallyboard: orders have %s. %,d in the last %d min, where about %,d were expected.",
                change,
                alert.observed(),
                alert.minutes(),
                alert.expected());
    }
}
