package io.tallyboard.server.cli;

import io.tallyboard.load.api.ServerApi;
import io.tallyboard.server.data.RunningServer;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that talks to a server. With none given, it is the server on the data directory. */
public final class ServerAccess {
    private static final int MAX_PORT = 65_535;

    @Mixin
    private DataOption data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server's address (default: the one running on the data directory).")
    private @Nullable String url = Variables.get("TALLYBOARD_URL").orElse(null);

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            description = "Its token (default: the admin token of the server on the data directory).")
    private @Nullable String token = Variables.get("TALLYBOARD_TOKEN")
            .or(() -> Variables.get("TALLYBOARD_ADMIN_TOKEN"))
            .orElse(null);

    /** Whether the user named a server's address. */
    public boolean hasUrl() {
        return url != null;
    }

    /** With no slash at the end. */
    public String url() {
        if (url == null) {
            return local().url();
        }
        if (!isServerAddress(url)) {
            throw new CommandFailed("--url must be an address such as http://127.0.0.1:8080, got "
                    + url.replaceFirst("token=.*", "token=…"));
        }
        return url.replaceFirst("/+$", "");
    }

    public ServerApi api() {
        return new ServerApi(URI.create(url()), token());
    }

    public String token() {
        if (token != null) {
            return checked(token.strip());
        }
        // The local admin token goes to the local server and to no other.
        RunningServer local = url == null ? local() : RunningServer.in(data.directory());
        if (local == null || !local.url().equals(url().replace("//localhost:", "//127.0.0.1:"))) {
            throw new CommandFailed("give the token of " + url() + " with --token");
        }
        return local.adminToken();
    }

    /** The viewing link is not one: a path cannot follow its query. */
    private static boolean isServerAddress(String url) {
        try {
            URI address = new URI(url);
            return url.matches("https?://[^?#]+") && address.getHost() != null && address.getPort() <= MAX_PORT;
        } catch (URISyntaxException e) {
            return false;
        }
    }

    private static String checked(String token) {
        if (!token.matches("[ -~]+")) {
            throw new CommandFailed("the token must be one line of ASCII text; check --token or TALLYBOARD_TOKEN");
        }
        return token;
    }

    private RunningServer local() {
        RunningServer server = RunningServer.in(data.directory());
        if (server == null) {
            throw new CommandFailed(
                    "no server is running on " + data.directory().root()
                            + "; start one with `tallyboard serve`, or give --data, or --url and --token");
        }
        return server;
    }
}
