package io.tallyboard.server.windows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.EventReader;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.offline.Evaluation;
import io.tallyboard.server.web.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The window and the orders that a call to {@code evaluate} brings. */
record EvaluationBody(Definition window, Batch orders) {
    static final int MAX_BYTES = 64 << 20;

    static EvaluationBody read(Path body, EventRules rules, long now) {
        JsonNode window = MissingNode.getInstance();
        Submission orders = null;
        try (JsonParser parser = Json.MAPPER.createParser(body.toFile())) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new InvalidField("body", "must be a JSON object with window and orders");
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (name.equals("window")) {
                    window = readWindow(parser, body);
                } else if (name.equals("orders") && value == JsonToken.START_ARRAY && orders == null) {
                    orders = new Submission(now, (int) Files.size(body));
                    readOrders(parser, orders, rules);
                } else {
                    parser.skipChildren();
                }
            }
        } catch (IOException e) {
            throw JsonBodies.notJson("body", e);
        }
        if (orders == null) {
            throw new InvalidField("orders", "is required, as an array of events");
        }
        return new EvaluationBody(Definition.parse(window), eventsOf(orders));
    }

    /** It is measured before it is read, since a tree takes many times the memory of its text. */
    private static JsonNode readWindow(JsonParser parser, Path body) throws IOException {
        if (!parser.currentToken().isStructStart()) {
            return Json.MAPPER.readTree(parser);
        }
        long start = parser.currentTokenLocation().getByteOffset();
        long end = parser.skipChildren().currentLocation().getByteOffset();
        if (start < 0) {
            throw new InvalidField("body", "must be in UTF-8");
        }
        JsonBodies.checkDefinitionSize(end - start);
        try (InputStream in = Files.newInputStream(body)) {
            in.skipNBytes(start);
            return JsonBodies.tree(in.readNBytes((int) (end - start)));
        }
    }

    /** It stops keeping them at one past the limit, which is enough for them to be refused. */
    private static void readOrders(JsonParser parser, Submission orders, EventRules rules) throws IOException {
        EventReader reader = new EventReader(orders, rules.withAnyDate(), Source.LIVE);
        for (int position = 1; parser.nextToken() != JsonToken.END_ARRAY; position++) {
            if (position > Evaluation.MAX_EVENTS + 1) {
                parser.skipChildren();
            } else {
                reader.read(parser, position);
            }
            if (orders.events().sizeInBytes() > MAX_BYTES) {
                throw new Problem(413, "With each item given its event's category, the orders are over 64 MB.");
            }
        }
    }

    private static Batch eventsOf(Submission orders) {
        if (!orders.refusals().byLine().isEmpty()) {
            Refusal refusal = orders.refusals().byLine().get(0);
            throw new InvalidField(refusal.field(), refusal.message() + " (order number " + refusal.line() + ")");
        }
        return orders.events();
    }
}
