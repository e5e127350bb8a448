package io.tallyboard.server.access;

import io.quarkus.vertx.http.runtime.filters.Filters;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.server.web.Problem;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Stands before every route, WebSocket handshakes included, and lets a request through or answers it. */
@Singleton
class Gate {
    private static final int PRIORITY = 400;
    private static final String BEARER = "Bearer ";
    private static final Set<String> PAGES = Set.of("/", "/admin", "/admin/");

    private final Tokens tokens;
    private final BrowserCookie cookie;
    private final List<String> allowedOrigins;

    Gate(
            Tokens tokens,
            BrowserCookie cookie,
            @ConfigProperty(name = "tallyboard.allowed-origins") Optional<List<String>> allowedOrigins) {
        this.tokens = tokens;
        this.cookie = cookie;
        this.allowedOrigins = allowedOrigins.orElse(List.of()).stream()
                .map(Gate::asBrowsersWriteIt)
                .toList();
    }

    void install(@Observes Filters filters) {
        filters.register(this::guard, PRIORITY);
    }

    private void guard(RoutingContext context) {
        Problem refusal = refusalOf(context);
        if (refusal != null) {
            refusal.sendTo(context);
        } else if (!redirectPage(context)) {
            context.next();
        }
    }

    private @Nullable Problem refusalOf(RoutingContext context) {
        HttpServerRequest request = context.request();
        AccessRules.Need need = AccessRules.of(request.method().name(), context.normalizedPath());
        // Browsers name the origin when they fetch a page's scripts. Those must load, for the page to report a refusal.
        boolean publicRead =
                need == AccessRules.Need.NOTHING && request.method().equals(HttpMethod.GET);
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !publicRead && !isOwnOrAllowed(origin, request)) {
            return new Problem(
                    403,
                    "Requests from the origin " + InvalidField.quote(origin) + " are refused. If it is this server's"
                            + " address behind a proxy, add it to tallyboard.allowed-origins.");
        }
        if (need == AccessRules.Need.NOTHING) {
            return null;
        }
        Role role = roleOf(request);
        if (role == null) {
            return new Problem(401, "Send a valid token in the header Authorization: Bearer TOKEN.");
        }
        role.attachTo(context);
        return need.isMetBy(role) ? null : new Problem(403, "The " + role.label() + " token does not allow this.");
    }

    private static String asBrowsersWriteIt(String origin) {
        return origin.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", "");
    }

    private boolean isOwnOrAllowed(String origin, HttpServerRequest request) {
        String authority = origin.replaceFirst("^https?://", "");
        return authority.equalsIgnoreCase(String.valueOf(request.authority())) || allowedOrigins.contains(origin);
    }

    /** A proxy's own Basic authentication may fill the header, so only a bearer token takes the cookie's place. */
    private @Nullable Role roleOf(HttpServerRequest request) {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return tokens.roleOf(authorization.substring(BEARER.length()).strip());
        }
        return cookie.roleOf(request);
    }

    /** Trades a link's token for the cookie, and takes it out of the address bar. Relative, to work under a sub-path. */
    private boolean redirectPage(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (!request.method().equals(HttpMethod.GET) || !PAGES.contains(context.normalizedPath())) {
            return false;
        }
        String token = request.getParam("token");
        boolean lacksSlash = context.normalizedPath().equals("/admin");
        if (token == null && !lacksSlash) {
            return false;
        }
        if (token != null) {
            cookie.trade(token, request);
        }
        String location = (lacksSlash ? "admin/" : "./") + queryWithoutToken(request.query());
        context.response()
                .setStatusCode(303)
                .putHeader(HttpHeaders.LOCATION, location)
                .end();
        return true;
    }

    private static String queryWithoutToken(@Nullable String query) {
        String rest = Arrays.stream((query == null ? "" : query).split("&"))
                .filter(parameter -> !parameter.startsWith("token="))
                .collect(Collectors.joining("&"));
        return rest.isEmpty() ? "" : "?" + rest;
    }
}
