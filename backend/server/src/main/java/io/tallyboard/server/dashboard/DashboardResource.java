package io.tallyboard.server.dashboard;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.vertx.http.Compressed;
import io.tallyboard.core.dashboard.Curve;
import io.tallyboard.core.dashboard.CurveQuestion;
import io.tallyboard.core.dashboard.Dashboard;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.core.event.Money;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Parameters;
import io.tallyboard.server.web.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jspecify.annotations.Nullable;

/** The shop's figures: now, at a past minute, over some days, and through one day. */
@Path("/api")
public class DashboardResource {
    public record DayCurve(
            LocalDate day,
            Instant start,
            Instant end,
            List<String> sales,
            List<String> refunds,
            List<Long> orders,
            List<Long> buyers,
            List<Long> visitors,
            @JsonProperty("visitors_5m") List<Long> visitors5m) {}

    private final Dashboards dashboards;
    private final Shards shards;
    private final ShopProfile profile;
    private final Clock clock;

    DashboardResource(Dashboards dashboards, Shards shards, ShopProfile profile, Clock clock) {
        this.dashboards = dashboards;
        this.shards = shards;
        this.profile = profile;
        this.clock = clock;
    }

    @GET
    @Path("/dashboard")
    @Compressed
    @Operation(summary = "The figures now, or to the end of the minute that holds `at`")
    @APIResponseSchema(Dashboard.class)
    public JsonNode dashboard(
            @QueryParam("at") @Nullable String at, @QueryParam("category") @Nullable String category) {
        return dashboards.at(at == null ? clock.millis() : Parameters.instant("at", at, profile.zone()), category);
    }

    @GET
    @Path("/summary")
    @Operation(summary = "The totals of some days, both ends included")
    public Summary summary(@QueryParam("from") @Nullable String from, @QueryParam("to") @Nullable String to) {
        SummaryQuestion question = new SummaryQuestion(Parameters.day("from", from), Parameters.day("to", to));
        if (question.to().isBefore(question.from())) {
            throw Problem.invalid("to", "must not be before from");
        }
        return Summary.merge(shards.ask(question));
    }

    @GET
    @Path("/days/{day}")
    @Compressed
    @Operation(summary = "One day, minute by minute")
    public DayCurve day(@PathParam("day") String day) {
        LocalDate date = Parameters.day("day", day);
        Curve curve = Curve.of(shards.ask(new CurveQuestion(date)));
        return new DayCurve(
                date,
                Instant.ofEpochMilli(curve.start),
                Instant.ofEpochMilli(curve.end),
                money(curve.sales),
                money(curve.refunds),
                counts(curve.orders),
                counts(curve.buyers),
                counts(curve.visitors),
                counts(curve.present));
    }

    private static List<String> money(long[] units) {
        return Arrays.stream(units).mapToObj(Money::format).toList();
    }

    private static List<Long> counts(long[] counts) {
        return Arrays.stream(counts).boxed().toList();
    }
}
