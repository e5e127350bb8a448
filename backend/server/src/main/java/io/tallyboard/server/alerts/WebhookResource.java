package io.tallyboard.server.alerts;

import io.tallyboard.server.node.Settings;
import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.net.URISyntaxException;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Where alerts are posted. */
@Path("/api/alerts/webhook")
public class WebhookResource {
    public record WebhookAddress(@Nullable String url) {}

    private static final int MAX_LENGTH = 2_000;
    private static final int MAX_PORT = 65_535;

    private final Settings settings;

    WebhookResource(Settings settings) {
        this.settings = settings;
    }

    @GET
    @Operation(summary = "The address that alerts are posted to")
    public WebhookAddress get() {
        return new WebhookAddress(settings.get(Webhook.URL_KEY));
    }

    @PUT
    @Operation(summary = "Set the address that alerts are posted to, or with null remove it")
    public WebhookAddress put(@Nullable WebhookAddress address) {
        if (address == null) {
            throw Problem.invalid("body", "must be an object with url");
        }
        if (address.url() == null) {
            settings.delete(Webhook.URL_KEY);
        } else {
            settings.put(Webhook.URL_KEY, checked(address.url().strip()));
        }
        return get();
    }

    private static String checked(String url) {
        if (url.length() > MAX_LENGTH) {
            throw Problem.invalid("url", "must have at most " + MAX_LENGTH + " characters");
        }
        URI uri;
        try {
            uri = new URI(url).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw Problem.invalid("url", "is not an address: " + e.getReason());
        }
        boolean http = "http".equalsIgnoreCase(uri.getScheme()) || "https".equalsIgnoreCase(uri.getScheme());
        if (!http || uri.getHost() == null || uri.getPort() > MAX_PORT) {
            throw Problem.invalid("url", "must be an http or https address, such as https://chat.example.com/hooks/1");
        }
        if (uri.getUserInfo() != null) {
            throw Problem.invalid("url", "must not hold a user name or password; put a secret in the path or query");
        }
        return url;
    }
}
