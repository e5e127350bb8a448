package io.tallyboard.server.web;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Tells browsers what they may cache, run and reveal. */
@Singleton
class ResponseHeaders {
    private static final int PRIORITY = 500;
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
                    + " frame-ancestors 'none'";

    void install(@Observes Filters filters) {
        filters.register(
                context -> {
                    context.addHeadersEndHandler(ignored -> addTo(context));
                    context.next();
                },
                PRIORITY);
    }

    private static void addTo(RoutingContext context) {
        MultiMap headers = context.response().headers();
        String path = context.request().path();
        // An asset's name holds its hash. Everything else, the pages too, must be fresh after an upgrade.
        boolean immutable = path.startsWith("/assets/") && context.response().getStatusCode() < 400;
        headers.set("Cache-Control", immutable ? "public, max-age=31536000, immutable" : "no-store");
        headers.set("X-Content-Type-Options", "nosniff");
        if (!path.startsWith("/api/")) {
            headers.set("Content-Security-Policy", POLICY);
            headers.set("Referrer-Policy", "same-origin");
        }
    }
}
