package io.tallyboard.server.windows;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.window.query.Containers;
import io.tallyboard.core.window.query.KeySummary;
import io.tallyboard.core.window.query.Unreadable;
import io.tallyboard.core.window.query.WindowReader;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** Reading live windows. Each read first waits for the window to reflect all that is stored. */
@Path("/api/windows")
public class ResultsResource {
    public record Results(
            List<Map<String, @Nullable Object>> results,
            long skipped,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String next) {}

    public record LateList(List<LateEvents.Late> late, long lateCount) {}

    public record KeyList(
            List<KeySummary> keys,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String next) {}

    private final WindowRegistry registry;
    private final Shards shards;
    private final ShopProfile profile;
    private final Clock clock;

    ResultsResource(WindowRegistry registry, Shards shards, ShopProfile profile, Clock clock) {
        this.registry = registry;
        this.shards = shards;
        this.profile = profile;
        this.clock = clock;
    }

    @GET
    @Path("/{name}/results")
    @Operation(summary = "A window's results, narrowed by from, to, latest and key, and joined to another's by with")
    public Results results(@PathParam("name") String name, RoutingContext request) {
        return read(name, request, window -> {
            ResultsQuery query = new ResultsQuery(request, window.definition(), profile.zone());
            long skipped = window.await(false).skipped();
            long from = query.from();
            long to = query.to();
            if (query.latest() > 0) {
                to = Math.min(to, WindowReader.horizon(window.definition(), clock.millis()));
                from = window.startOfLatest(from, to, query.latest());
            }
            WindowReader.Page page = window.page(from, to, query.wanted());
            List<Map<String, @Nullable Object>> results = shown(window, page.rows());
            String other = query.get("with");
            if (other != null) {
                attach(results, page.rows(), window, readerOf(other, request));
            }
            Row next = page.next();
            return new Results(results, skipped, next == null ? null : query.linkFrom(next, to));
        });
    }

    @GET
    @Path("/{name}/late")
    @Operation(summary = "The events that last came too late for a window, and how many have in all")
    public LateList late(@PathParam("name") String name, RoutingContext request) {
        WindowReader.Standing standing = read(name, request, window -> window.await(true));
        return new LateList(standing.late(), standing.lateCount());
    }

    @GET
    @Path("/{name}/keys")
    @Operation(summary = "For each key, how many windows start between from and to, their mean length and mean events")
    public KeyList keys(@PathParam("name") String name, RoutingContext request) {
        return read(name, request, window -> {
            ResultsQuery query = new ResultsQuery(request, window.definition(), profile.zone());
            window.await(false);
            int size = WindowReader.PAGE_ROWS;
            List<KeySummary> keys = KeySummary.of(window, query.from(), query.to(), query.firstKey(), size + 1);
            if (keys.size() <= size) {
                return new KeyList(keys, null);
            }
            String nextKey = String.valueOf(keys.get(size).key());
            return new KeyList(keys.subList(0, size), query.linkWith(Map.of("first_key", nextKey)));
        });
    }

    private <T> T read(String name, RoutingContext request, Function<WindowReader, T> reading) {
        try {
            return reading.apply(readerOf(name, request));
        } catch (Unreadable unreadable) {
            throw new Problem(unreadable.isStopped() ? 409 : 503, String.valueOf(unreadable.getMessage()));
        }
    }

    private WindowReader readerOf(String name, RoutingContext request) {
        NamedWindow window = registry.require(name, Role.of(request));
        return new WindowReader(shards::ask, clock, window.id(), window.definition());
    }

    private static List<Map<String, @Nullable Object>> shown(WindowReader window, List<Row> rows) {
        return rows.stream().map(new Columns(window.definition())::toMap).toList();
    }

    private static void attach(
            List<Map<String, @Nullable Object>> results, List<Row> rows, WindowReader window, WindowReader other) {
        if (window.definition().isCounted() || other.definition().isCounted()) {
            throw new InvalidField("with", "joins windows by time, which a count window does not have");
        }
        Columns columns = new Columns(other.definition());
        List<@Nullable Row> containers = Containers.of(rows, other);
        for (int i = 0; i < rows.size(); i++) {
            Row container = containers.get(i);
            results.get(i).put("with", container == null ? null : columns.toMap(container));
        }
    }
}
