package io.tallyboard.server.windows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.web.Problem;
import java.io.IOException;
import java.io.InputStream;

/** Definitions in request bodies, read up to a limit and under any content type, since curl sends JSON as a form by default. */
final class JsonBodies {
    private static final int MAX_DEFINITION_KILOBYTES = 64;

    private JsonBodies() {}

    static JsonNode definition(InputStream body) throws IOException {
        byte[] bytes = body.readNBytes(MAX_DEFINITION_KILOBYTES * 1024 + 1);
        checkDefinitionSize(bytes.length);
        return tree(bytes);
    }

    static void checkDefinitionSize(long bytes) {
        if (bytes > MAX_DEFINITION_KILOBYTES * 1024) {
            throw new Problem(413, "A window's definition may be at most " + MAX_DEFINITION_KILOBYTES + " kB.");
        }
    }

    static JsonNode tree(byte[] json) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                    .readTree(json);
        } catch (IOException e) {
            throw notJson("window", e);
        }
    }

    static InvalidField notJson(String field, IOException failure) {
        String reason =
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.toString();
        return new InvalidField(field, "is not valid JSON: " + InvalidField.shorten(reason));
    }
}
