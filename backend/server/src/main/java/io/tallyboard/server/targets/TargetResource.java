package io.tallyboard.server.targets;

import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** The admin's targets. */
@Path("/api/target")
public class TargetResource {
    private final TargetPart part;

    TargetResource(TargetPart part) {
        this.part = part;
    }

    @GET
    @Operation(summary = "The default target, and those of particular days")
    public Targets get() {
        return part.targets();
    }

    @PUT
    @Operation(summary = "Replace all targets")
    public Targets put(@Nullable Targets targets) {
        if (targets == null) {
            throw Problem.invalid("body", "must be an object with default and days");
        }
        part.replace(targets.checked());
        return part.targets();
    }
}
