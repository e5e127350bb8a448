package io.tallyboard.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.Sha256;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A browser's stand-in for a token. It is derived from the token, so it outlives restarts and ends with the token. */
@Singleton
class BrowserCookie {
    private static final Duration LONGEST_THAT_BROWSERS_ALLOW = Duration.ofDays(400);
    private static final List<Role> BROWSER_ROLES = List.of(Role.VIEW, Role.ADMIN);

    private final Tokens tokens;

    BrowserCookie(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Sets the cookie and returns its role, if the token is one that a browser has a use for. */
    @Nullable
    Role trade(String token, HttpServerRequest request) {
        Role role = tokens.roleOf(token);
        if (role == null || !BROWSER_ROLES.contains(role)) {
            return null;
        }
        boolean overTls = request.isSSL() || "https".equals(request.getHeader("X-Forwarded-Proto"));
        request.response()
                .addCookie(Cookie.cookie(nameFor(role), valueFor(role))
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSecure(overTls)
                        .setSameSite(CookieSameSite.LAX)
                        .setMaxAge(LONGEST_THAT_BROWSERS_ALLOW.toSeconds()));
        // The last token given decides, so that a screen can be taken down from admin to view.
        String other = nameFor(role == Role.VIEW ? Role.ADMIN : Role.VIEW);
        if (request.getCookie(other) != null) {
            request.response().addCookie(Cookie.cookie(other, "").setPath("/").setMaxAge(0));
        }
        return role;
    }

    @Nullable
    Role roleOf(HttpServerRequest request) {
        for (Role role : BROWSER_ROLES) {
            Cookie cookie = request.getCookie(nameFor(role));
            if (cookie != null
                    && MessageDigest.isEqual(
                            cookie.getValue().getBytes(UTF_8), valueFor(role).getBytes(UTF_8))) {
                return role;
            }
        }
        return null;
    }

    /** Browsers share cookies between the ports of a host, so each shop needs a name of its own. */
    private String nameFor(Role role) {
        return "tallyboard_" + Sha256.of("name " + tokens.of(role)).substring(0, 6);
    }

    private String valueFor(Role role) {
        return Sha256.of("cookie " + tokens.of(role));
    }
}
