package io.tallyboard.server.access;

import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** How a page learns what it may show, and signs in with a pasted token. */
@Path("/api/session")
public class SessionResource {
    public record Session(String role) {}

    public record SignIn(@Nullable String token) {}

    private final BrowserCookie cookie;

    SessionResource(BrowserCookie cookie) {
        this.cookie = cookie;
    }

    @GET
    @Operation(summary = "The caller's role")
    public Session current(@Context RoutingContext context) {
        return new Session(Objects.requireNonNull(Role.of(context)).label());
    }

    @POST
    @Operation(summary = "Trade the view or admin token for a cookie")
    public Session signIn(@Nullable SignIn signIn, @Context RoutingContext context) {
        String token = signIn == null ? null : signIn.token();
        Role role = token == null ? null : cookie.trade(token.strip(), context.request());
        if (role == null) {
            throw new Problem(401, "That is not this server's view or admin token.");
        }
        return new Session(role.label());
    }
}
