package io.tallyboard.server.access;

import io.vertx.ext.web.RoutingContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a token allows. */
public enum Role {
    /** The dashboard and pinned windows. It never sees a user id or an order id. */
    VIEW,
    /** Sending events, and nothing else. */
    INGEST,
    ADMIN;

    private static final String KEY = Role.class.getName();

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The role that a request came with; null only on a public route. */
    public static @Nullable Role of(RoutingContext request) {
        return request.get(KEY);
    }

    void attachTo(RoutingContext request) {
        request.put(KEY, this);
    }
}
