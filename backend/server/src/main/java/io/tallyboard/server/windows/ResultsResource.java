package io.tallyboard.server.windows;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.LazyList;
import io.tallyboard.core.shard.LateEvents;
import io.tallyboard.core.window.query.Asker;
import io.tallyboard.core.window.query.Containers;
import io.tallyboard.core.window.query.KeySummary;
import io.tallyboard.core.window.query.WindowReader;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.server.access.Role;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Room;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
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

    /** Each holds a window's packed rows while it waits for room to unpack them. */
    private static final int READERS_AT_ONCE = 3;

    private final WindowRegistry registry;
    private final Shards shards;
    private final Room room;
    private final ShopProfile profile;
    private final Clock clock;
    private final Semaphore turns = new Semaphore(READERS_AT_ONCE, true);

    ResultsResource(WindowRegistry registry, Shards shards, Room room, ShopProfile profile, Clock clock) {
        this.registry = registry;
        this.shards = shards;
        this.room = room;
        this.profile = profile;
        this.clock = clock;
    }

    @GET
    @Path("/{name}/results")
    @Operation(summary = "A window's results, narrowed by from, to, latest and key, and joined to another's by with")
    public Results results(@PathParam("name") String name, @Context RoutingContext request) {
        try (MeteredAsker asker = new MeteredAsker(shards, room.claim())) {
            WindowReader window = readerOf(name, request, asker);
            ResultsQuery query = new ResultsQuery(request, window.definition(), profile.zone());
            String with = query.get("with");
            WindowReader other = with == null ? null : readerOf(with, request, asker);
            if (other != null
                    && (window.definition().isCounted() || other.definition().isCounted())) {
                throw new InvalidField("with", "joins windows by time, which a count window does not have");
            }
            // Before its turn, so that a window that is filling keeps no reader of another waiting.
            long skipped = window.await(false).skipped();
            if (other != null) {
                other.await(false);
            }
            return inTurn(() -> page(window, other, query, skipped));
        }
    }

    @GET
    @Path("/{name}/late")
    @Operation(summary = "The events that last came too late for a window, and how many have in all")
    public LateList late(@PathParam("name") String name, @Context RoutingContext request) {
        WindowReader.Standing standing = readerOf(name, request, shards::ask).await(true);
        return new LateList(standing.late(), standing.lateCount());
    }

    @GET
    @Path("/{name}/keys")
    @Operation(summary = "For each key, how many windows start between from and to, their mean length and mean events")
    public KeyList keys(@PathParam("name") String name, @Context RoutingContext request) {
        try (MeteredAsker asker = new MeteredAsker(shards, room.claim())) {
            WindowReader window = readerOf(name, request, asker);
            ResultsQuery query = new ResultsQuery(request, window.definition(), profile.zone());
            window.await(false);
            int size = WindowReader.PAGE_ROWS;
            List<KeySummary> keys =
                    inTurn(() -> KeySummary.of(window, query.from(), query.to(), query.firstKey(), size + 1));
            if (keys.size() <= size) {
                return new KeyList(keys, null);
            }
            String nextKey = String.valueOf(keys.get(size).key());
            return new KeyList(keys.subList(0, size), query.linkWith(Map.of("first_key", nextKey)));
        }
    }

    private Results page(WindowReader window, @Nullable WindowReader other, ResultsQuery query, long skipped) {
        long from = query.from();
        long to = query.to();
        if (query.latest() > 0) {
            to = Math.min(to, WindowReader.horizon(window.definition(), clock.millis()));
            from = window.startOfLatest(from, to, query.latest());
        }
        WindowReader.Page page = window.page(from, to, query.wanted());
        List<Map<String, @Nullable Object>> results =
                other == null ? shown(page.rows(), window) : joined(page.rows(), window, other);
        Row next = page.next();
        return new Results(results, skipped, next == null ? null : query.linkFrom(next, to));
    }

    private <T> T inTurn(Supplier<T> reading) {
        turns.acquireUninterruptibly();
        try {
            return reading.get();
        } finally {
            turns.release();
        }
    }

    private WindowReader readerOf(String name, RoutingContext request, Asker asker) {
        NamedWindow window = registry.require(name, Role.of(request));
        return new WindowReader(asker, clock, window.id(), window.definition());
    }

    private static List<Map<String, @Nullable Object>> shown(List<Row> rows, WindowReader window) {
        Columns columns = new Columns(window.definition());
        return LazyList.of(rows.size(), i -> columns.toMap(rows.get(i)));
    }

    private static List<Map<String, @Nullable Object>> joined(List<Row> rows, WindowReader window, WindowReader other) {
        List<Map<String, @Nullable Object>> own = shown(rows, window);
        List<@Nullable Row> containers = Containers.of(rows, other);
        Columns columns = new Columns(other.definition());
        return LazyList.of(rows.size(), i -> {
            Map<String, @Nullable Object> result = own.get(i);
            Row container = containers.get(i);
            result.put("with", container == null ? null : columns.toMap(container));
            return result;
        });
    }
}
