package io.tallyboard.server.shops;

import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** What became of shops' deliveries. */
@Path("/api/deliveries")
@Produces(MediaType.APPLICATION_JSON)
public class DeliveriesResource {
    private static final int FAILURES_LISTED = 200;

    /** Its count of failed deliveries includes those that the list has no room for. */
    public record Listed(List<Entry> deliveries, int failed) {}

    /** How many were tried, and how many of them failed again. */
    public record Retried(int retried, int failed) {}

    private final Deliveries deliveries;
    private final RecentDeliveries recent;
    private final FailedDeliveries failed;

    DeliveriesResource(Deliveries deliveries, RecentDeliveries recent, FailedDeliveries failed) {
        this.deliveries = deliveries;
        this.recent = recent;
        this.failed = failed;
    }

    @GET
    @Operation(summary = "The last deliveries, and the failed ones however old, newest first")
    public Listed list() {
        List<Entry> failures = failed.all().map(FailedDeliveries.Failure::entry).toList();
        Stream<Entry> newestFailures =
                failures.stream().sorted(Entry.NEWEST_FIRST).limit(FAILURES_LISTED);
        List<Entry> entries = Stream.concat(newestFailures, recent.list().stream())
                .sorted(Entry.NEWEST_FIRST)
                .toList();
        return new Listed(entries, failures.size());
    }

    @POST
    @Path("{id}/retry")
    @Operation(summary = "Try a failed delivery again")
    public Entry retry(@PathParam("id") String id) {
        return deliveries.retry(failed.get(id));
    }

    @POST
    @Path("retry")
    @Operation(summary = "Try every failed delivery again")
    public Retried retryAll() {
        List<Entry.Outcome> outcomes =
                failed.all().map(failure -> deliveries.retry(failure).outcome()).toList();
        return new Retried(outcomes.size(), Collections.frequency(outcomes, Entry.Outcome.FAILED));
    }

    @DELETE
    @Path("{id}")
    @Operation(summary = "Let go of a failed delivery")
    public void delete(@PathParam("id") String id) {
        failed.forget(failed.get(id).entry().id());
    }
}
