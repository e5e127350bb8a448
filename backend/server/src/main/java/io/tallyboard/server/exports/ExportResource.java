package io.tallyboard.server.exports;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.dashboard.SummaryQuestion;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.shard.History;
import io.tallyboard.files.export.EventExport;
import io.tallyboard.files.export.Format;
import io.tallyboard.files.export.SummaryExport;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import io.tallyboard.server.web.Download;
import io.tallyboard.server.web.Parameters;
import io.tallyboard.server.web.Problem;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** What is stored, as a file. */
@Path("/api/export")
public class ExportResource {
    private static final LocalDate EVER_SINCE = LocalDate.of(1899, 1, 1);
    private static final LocalDate FOR_EVER = LocalDate.of(9999, 1, 1);

    private final Shards shards;
    private final ZoneId zone;

    ExportResource(Shards shards, ShopProfile profile) {
        this.shards = shards;
        this.zone = profile.zone();
    }

    @GET
    @Operation(
            summary = "Stored events, or with `summary` the totals by `days` or `categories`, as `csv` or `ndjson`",
            description = "`from` and `to` are days in the shop's zone, both included. Either may be left out.")
    public Response export(
            @QueryParam("format") @DefaultValue("csv") String formatName,
            @QueryParam("summary") @Nullable String summary,
            @QueryParam("from") @Nullable String from,
            @QueryParam("to") @Nullable String to,
            @Context RoutingContext request) {
        Format format = choice("format", Format.values(), formatName);
        LocalDate first = from == null ? EVER_SINCE : Parameters.day("from", from);
        LocalDate last = to == null ? FOR_EVER : Parameters.day("to", to);
        if (last.isBefore(first)) {
            throw Problem.invalid("to", "must not be before from");
        }
        SummaryExport table = summary == null ? null : choice("summary", SummaryExport.values(), summary);
        String name = "tallyboard-" + (table == null ? "events" : label(table)) + "." + format.label();
        StreamingOutput content = table == null ? events(first, last, format) : summary(first, last, table, format);
        return Response.ok(new Download(request, content))
                .type(format.mediaType())
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .build();
    }

    private StreamingOutput summary(LocalDate first, LocalDate last, SummaryExport table, Format format) {
        Summary totals = Summary.merge(shards.ask(new SummaryQuestion(first, last)));
        return out -> table.write(totals, format, out);
    }

    private StreamingOutput events(LocalDate first, LocalDate last, Format format) {
        long from = first.atStartOfDay(zone).toInstant().toEpochMilli();
        long to = last.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
        // Asked before the answer starts, so that a missing shard is still a 503.
        List<EventPage.Answer> ends = shards.ask(new EventPage(-1, from, to, 0, 0));
        return out -> {
            EventExport export = EventExport.to(out, format);
            for (int shard = 0; shard < ends.size(); shard++) {
                writeShard(shard, from, to, ends.get(shard).end(), export);
            }
            export.flush();
        };
    }

    private void writeShard(int shard, long from, long to, long until, EventExport export) throws IOException {
        EventView event = new EventView();
        long position = 0;
        while (position != History.END) {
            EventPage.Answer page =
                    shards.ask(new EventPage(shard, from, to, position, until)).get(shard);
            Batch events = Batch.fromBytes(page.events());
            for (int row = 0; row < events.size(); row++) {
                export.write(event.moveTo(events, row));
            }
            position = page.next();
        }
    }

    private static <T extends Enum<T>> T choice(String parameter, T[] choices, String text) {
        List<String> labels = Arrays.stream(choices).map(ExportResource::label).toList();
        if (!labels.contains(text)) {
            throw Problem.invalid(
                    parameter, "must be " + String.join(" or ", labels) + ", got " + InvalidField.quote(text));
        }
        return choices[labels.indexOf(text)];
    }

    private static String label(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT);
    }
}
