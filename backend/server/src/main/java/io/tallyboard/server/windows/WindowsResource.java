package io.tallyboard.server.windows;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.window.live.Progress;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.node.Shards;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Defining live windows. */
@Path("/api/windows")
public class WindowsResource {
    /** The state is running, filling or stopped; only a stopped window has a problem. */
    public record WindowStatus(
            String name,
            JsonNode definition,
            String state,
            @Nullable String problem) {}

    public record WindowList(List<WindowStatus> windows) {}

    private final WindowRegistry registry;
    private final Shards shards;
    private final Clock clock;

    WindowsResource(WindowRegistry registry, Shards shards, Clock clock) {
        this.registry = registry;
        this.shards = shards;
        this.clock = clock;
    }

    @GET
    @Operation(summary = "The live windows; for the view role, the pinned ones")
    public WindowList list(@Context RoutingContext request) {
        Role role = Role.of(request);
        List<NamedWindow> visible = registry.all().stream()
                .filter(window -> window.isVisibleTo(role))
                .toList();
        List<Progress.Answer> progress = visible.isEmpty() ? List.of() : progress();
        return new WindowList(
                visible.stream().map(window -> statusOf(window, role, progress)).toList());
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "One window's definition and state")
    public WindowStatus get(@PathParam("name") String name) {
        return statusOf(registry.require(name, Role.ADMIN), Role.ADMIN, progress());
    }

    @PUT
    @Path("/{name}")
    @Operation(summary = "Define a window, which is filled from the stored events")
    public WindowStatus put(@PathParam("name") String name, InputStream body) throws IOException {
        JsonNode json = JsonBodies.definition(body);
        NamedWindow old = registry.find(name);
        boolean stopped = old != null && problemOf(old, progress()) != null;
        return statusOf(registry.put(name, json, stopped), Role.ADMIN, progress());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Delete a window and its results")
    public void delete(@PathParam("name") String name) {
        registry.delete(name);
    }

    private List<Progress.Answer> progress() {
        return shards.ask(new Progress(clock.millis()));
    }

    private static WindowStatus statusOf(NamedWindow window, @Nullable Role role, List<Progress.Answer> progress) {
        String problem = problemOf(window, progress);
        boolean running = progress.stream().allMatch(shard -> shard.running().contains(window.id()));
        String state = running ? "running" : "filling";
        return new WindowStatus(window.name(), window.jsonFor(role), problem == null ? state : "stopped", problem);
    }

    private static @Nullable String problemOf(NamedWindow window, List<Progress.Answer> progress) {
        return progress.stream()
                .map(shard -> shard.problems().get(window.id()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
