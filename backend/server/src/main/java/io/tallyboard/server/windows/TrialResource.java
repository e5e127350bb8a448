package io.tallyboard.server.windows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.EventReader;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.live.Preview;
import io.tallyboard.core.window.offline.Evaluation;
import io.tallyboard.core.window.query.WindowReader;
import io.tallyboard.core.window.result.Columns;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.core.window.result.Rows;
import io.tallyboard.server.catalogue.StoredCatalogue;
import io.tallyboard.server.node.Shards;
import io.tallyboard.server.node.ShopProfile;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Trying a definition out. Nothing is stored. */
@Path("/api/windows")
public class TrialResource {
    private static final int MAX_EVALUATION_KILOBYTES = 64 * 1024;
    private static final int PREVIEWED_WINDOWS = 30;

    private final Shards shards;
    private final ShopProfile profile;
    private final StoredCatalogue catalogue;
    private final Clock clock;

    TrialResource(Shards shards, ShopProfile profile, StoredCatalogue catalogue, Clock clock) {
        this.shards = shards;
        this.profile = profile;
        this.catalogue = catalogue;
        this.clock = clock;
    }

    @POST
    @Path("/evaluate")
    @Operation(summary = "Run the body's window over its orders, in the order given, and show every firing")
    public Map<String, Object> evaluate(InputStream body) throws IOException {
        byte[] bytes = JsonBodies.bytes(body, MAX_EVALUATION_KILOBYTES);
        Submission orders = new Submission(clock.millis(), bytes.length / 2);
        Definition definition = Definition.parse(readEvaluation(bytes, orders));
        if (!orders.refusals().byLine().isEmpty()) {
            Refusal refusal = orders.refusals().byLine().get(0);
            throw new InvalidField(refusal.field(), refusal.message() + " (order number " + refusal.line() + ")");
        }
        return Evaluation.of(definition, orders.events(), catalogue.get().categoryByProduct());
    }

    @POST
    @Path("/preview")
    @Operation(summary = "The newest windows that a definition makes of the events last stored")
    public Map<String, Object> preview(InputStream body) throws IOException {
        JsonNode json = JsonBodies.definition(body);
        Definition definition = NamedWindow.check(json, shards.isCluster());
        List<Preview.Answer> answers = shards.ask(new Preview(json, clock.millis()));
        for (Preview.Answer answer : answers) {
            if (answer.problem() != null) {
                throw new InvalidField("window", "cannot be previewed: " + answer.problem());
            }
        }
        List<Row> rows =
                Rows.merged(answers.stream().map(Preview.Answer::blocks).toList());
        List<Row> newest =
                newest(Rows.ranked(rows, definition.top()), WindowReader.horizon(definition, clock.millis()));
        return Map.of(
                "results", newest.stream().map(new Columns(definition)::toMap).toList());
    }

    private static List<Row> newest(List<Row> rows, long horizon) {
        List<Row> begun = rows.stream().filter(row -> row.start() < horizon).toList();
        List<Long> starts = begun.stream().map(Row::start).distinct().toList();
        long first = starts.size() > PREVIEWED_WINDOWS ? starts.get(starts.size() - PREVIEWED_WINDOWS) : Long.MIN_VALUE;
        return begun.stream()
                .skip(Math.max(0, begun.size() - WindowReader.PAGE_ROWS))
                .filter(row -> row.start() >= first)
                .toList();
    }

    /** Reads the orders into {@code orders}, and returns the window. */
    private JsonNode readEvaluation(byte[] body, Submission orders) {
        JsonNode window = MissingNode.getInstance();
        boolean hasOrders = false;
        try (JsonParser parser = Json.MAPPER.createParser(body)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new InvalidField("body", "must be a JSON object with window and orders");
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (name.equals("window")) {
                    window = Json.MAPPER.readTree(parser);
                } else if (name.equals("orders") && value == JsonToken.START_ARRAY) {
                    readOrders(parser, orders);
                    hasOrders = true;
                } else {
                    parser.skipChildren();
                }
            }
        } catch (IOException e) {
            throw JsonBodies.notJson("body", e);
        }
        if (!hasOrders) {
            throw new InvalidField("orders", "is required, as an array of events");
        }
        return window;
    }

    private void readOrders(JsonParser parser, Submission orders) throws IOException {
        EventReader reader = new EventReader(orders, profile.rules().withAnyDate(), Source.LIVE);
        for (int position = 1; parser.nextToken() != JsonToken.END_ARRAY; position++) {
            reader.read(parser, position);
        }
    }
}
