package io.tallyboard.server.cli;

import io.tallyboard.server.data.RunningServer;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that talks to a server. With none given, it is the server on the data directory. */
public final class ServerAccess {
    @Mixin
    private DataOption data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:TALLYBOARD_URL}",
            description = "The server's address (default: the one running on the data directory).")
    private @Nullable String url;

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            defaultValue = "${env:TALLYBOARD_TOKEN:-${env:TALLYBOARD_ADMIN_TOKEN}}",
            description = "Its token (default: the admin token of the server on the data directory).")
    private @Nullable String token;

    /** Whether the user named a server's address. */
    public boolean hasUrl() {
        return url != null;
    }

    /** With no slash at the end. */
    public String url() {
        if (url == null) {
            return local().url();
        }
        if (!url.matches("https?://[^\\s/]+(/\\S*)?")) {
            throw new CommandFailed("--url must be an address such as http://127.0.0.1:8080, got " + url);
        }
        return url.replaceFirst("/+$", "");
    }

    public URI uri(String pathAndQuery) {
        return URI.create(url() + pathAndQuery);
    }

    public String token() {
        if (token != null) {
            return token;
        }
        // The local admin token goes to the local server and to no other.
        RunningServer local = url == null ? local() : RunningServer.in(data.directory());
        if (local == null || !local.url().equals(url().replace("//localhost:", "//127.0.0.1:"))) {
            throw new CommandFailed("give the token of " + url() + " with --token");
        }
        return local.adminToken();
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
