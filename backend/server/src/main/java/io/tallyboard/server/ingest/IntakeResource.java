package io.tallyboard.server.ingest;

import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.shard.RefusedEvents;
import io.tallyboard.server.node.Shards;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The events that an admin may want to look into. */
@Path("/api")
public class IntakeResource {
    private final Shards shards;

    IntakeResource(Shards shards) {
        this.shards = shards;
    }

    @GET
    @Path("/rejected")
    @Operation(summary = "The latest refused events, with their cause")
    public RefusedEvents.Answer rejected() {
        return RefusedEvents.merge(shards.ask(new RefusedEvents()));
    }

    @GET
    @Path("/late")
    @Operation(summary = "The latest events that came after their minute had settled")
    public LateEvents.Answer late() {
        return LateEvents.merge(shards.ask(new LateEvents()));
    }
}
