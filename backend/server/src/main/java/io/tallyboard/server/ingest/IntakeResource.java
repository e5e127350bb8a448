package io.tallyboard.server.ingest;

import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.shard.RefusedEvent;
import io.tallyboard.core.shard.RefusedEvents;
import io.tallyboard.server.node.Shards;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** The events that an admin may want to look into. */
@Path("/api")
public class IntakeResource {
    public record RejectedList(List<RefusedEvent> rejected) {}

    public record LateEventList(List<LateEvents.Late> late) {}

    private final Shards shards;

    IntakeResource(Shards shards) {
        this.shards = shards;
    }

    @GET
    @Path("/rejected")
    @Operation(summary = "The latest refused events, with their cause")
    public RejectedList rejected() {
        return new RejectedList(
                RefusedEvents.merge(shards.ask(new RefusedEvents())).rejected());
    }

    @GET
    @Path("/late")
    @Operation(summary = "The latest events that came after their minute had settled")
    public LateEventList late() {
        return new LateEventList(LateEvents.merge(shards.ask(new LateEvents())).late());
    }
}
