package io.tallyboard.server.access;

import io.quarkus.websockets.next.CloseReason;
import io.quarkus.websockets.next.OpenConnections;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.data.RunningServer;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.logging.Logger;

/** Replaces a token that has leaked, without a restart. */
@Path("/api/tokens")
public class TokenResource {
    public record Rotated(String role, String token) {}

    private static final Logger LOG = Logger.getLogger(TokenResource.class);
    private static final CloseReason ROTATED = new CloseReason(1008, "a token was rotated");

    private final Tokens tokens;
    private final DataDirectory data;
    private final Shards shards;
    private final OpenConnections sockets;

    TokenResource(Tokens tokens, DataDirectory data, Shards shards, OpenConnections sockets) {
        this.tokens = tokens;
        this.data = data;
        this.shards = shards;
        this.sockets = sockets;
    }

    @POST
    @Path("/{role}/rotate")
    @Operation(summary = "Replace a generated token, which ends its cookies and open viewers")
    public synchronized Rotated rotate(@PathParam("role") String label) {
        Role role = Arrays.stream(Role.values())
                .filter(candidate -> candidate.label().equals(label))
                .findFirst()
                .orElseThrow(() -> Problem.invalid("role", "must be view, ingest or admin"));
        if (shards.isCluster() || !tokens.isGenerated(role)) {
            throw new Problem(
                    409,
                    "The %s token comes from a setting. Change TALLYBOARD_%s_TOKEN, and restart."
                            .formatted(label, label.toUpperCase(Locale.ROOT)));
        }
        try {
            tokens.rotate(role, data);
            LOG.infof("The %s token was rotated", label);
            closeSocketsOf(role);
            tellLocalCommands();
        } catch (UncheckedIOException e) {
            throw Problem.unavailable("The new token cannot be stored: " + DataDirectory.reasonOf(e) + ".");
        }
        return new Rotated(label, tokens.of(role));
    }

    /** All of them, so that the gate alone decides who gets back in. A page reconnects by itself. */
    private void closeSocketsOf(Role role) {
        if (role != Role.INGEST) {
            sockets.forEach(socket -> socket.close(ROTATED).subscribe().with(closed -> {}, alreadyClosed -> {}));
        }
    }

    private void tellLocalCommands() {
        RunningServer server = RunningServer.in(data);
        if (server != null) {
            data.write(RunningServer.NAME, new RunningServer(server.pid(), server.url(), tokens.of(Role.ADMIN)));
        }
    }
}
