package io.tallyboard.server.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.server.access.Role;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.time.LocalDate;
import java.util.concurrent.CompletableFuture;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The first request of each kind waits a few hundred milliseconds for classes to load. The server makes those requests to
 * itself, once and with no events, so that the first sender and the first viewer do not wait.
 */
final class FirstRequests {
    private static final Logger LOG = Logger.getLogger(FirstRequests.class);
    private static final int PATIENCE_MILLIS = 2_000;

    private FirstRequests() {}

    static void make(Server.Started server) {
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> call(server, "/api/orders", "[]"));
        LocalDate day = LocalDate.EPOCH;
        call(server, "/api/dashboard?at=" + day, null);
        call(server, "/api/summary?from=" + day + "&to=" + day, null);
        sending.join();
    }

    private static void call(Server.Started server, String path, @Nullable String body) {
        try {
            URLConnection request = URI.create(server.url() + path).toURL().openConnection(Proxy.NO_PROXY);
            request.setConnectTimeout(PATIENCE_MILLIS);
            request.setReadTimeout(PATIENCE_MILLIS);
            request.setRequestProperty(
                    "Authorization", "Bearer " + server.tokens().of(Role.ADMIN));
            request.setRequestProperty("Accept", "application/json");
            if (body != null) {
                request.setDoOutput(true);
                request.setRequestProperty("Content-Type", "application/json");
                request.getOutputStream().write(body.getBytes(UTF_8));
            }
            try (InputStream answer = request.getInputStream()) {
                answer.readAllBytes();
            }
        } catch (IOException e) {
            LOG.debugf("%s could not be tried in advance: %s", path, e);
        }
    }
}
