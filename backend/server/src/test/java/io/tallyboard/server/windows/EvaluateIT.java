package io.tallyboard.server.windows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.restassured.response.Response;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EvaluateIT {
    private static final Path CASES = Cli.ROOT.resolve("backend/server/src/test/resources/flink-windows");
    private static final Pattern RECIPE = Pattern.compile(
            "### ([^\\n]+)\\n(?:(?!\\n#).)*?```json\\n(\\{\"window\".*?)```\\s+((?:\\|[^\\n]*\\n)+)", Pattern.DOTALL);

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static List<String> cases() throws IOException {
        try (Stream<Path> files = Files.list(CASES)) {
            List<String> names = files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".json"))
                    .sorted()
                    .toList();
            assertThat(names).hasSize(102);
            return names;
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void firesAsFlinkDid(String name) throws IOException {
        String recorded = Files.readString(CASES.resolve(name));
        JsonNode flink = Json.MAPPER.readTree(recorded);

        JsonNode answer = answerTo(recorded);

        assertThat(inFlinksForm(answer.get("firings"))).containsExactlyElementsOf(flink.get("firings"));
        assertThat(inFlinksForm(answer.get("final"))).containsExactlyElementsOf(flink.get("final"));
        assertThat(answer.get("late")).isEqualTo(flink.get("late"));
    }

    @Test
    void theManualsRecipesGiveTheTablesBesideThem() throws IOException {
        Matcher recipe = RECIPE.matcher(Files.readString(Cli.ROOT.resolve("docs/windows.md")));
        int found = 0;
        for (; recipe.find(); found++) {
            List<List<String>> table =
                    recipe.group(3).lines().map(EvaluateIT::cellsOf).toList();
            List<List<String>> fired = new ArrayList<>();
            for (JsonNode firing : answerTo(recipe.group(2)).get("firings")) {
                fired.add(table.get(0).stream()
                        .map(column -> cellOf(firing.get(column)))
                        .toList());
            }
            assertThat(fired).as(recipe.group(1)).isEqualTo(table.subList(2, table.size()));

            JsonNode window = Json.MAPPER.readTree(recipe.group(2)).get("window");
            server.as(TestServer.ADMIN)
                    .body(window.toString())
                    .put("/api/windows/recipe")
                    .then()
                    .statusCode(200);
        }
        assertThat(found).isEqualTo(6);
    }

    @Test
    void namesWhatIsWrongWithAnOrder() {
        evaluate("""
                {"window":{"type":"tumbling","size":"1m"},
                 "orders":[{"order_id":1,"timestamp":0,"amount":1},{"order_id":2,"timestamp":0,"amount":-1}]}""")
                .then()
                .statusCode(400)
                .body("field", equalTo("amount"))
                .body("detail", containsString("order number 2"));
        evaluate("{\"orders\":[]}").then().statusCode(400).body("field", equalTo("window"));
        evaluate("{\"orders\":[").then().statusCode(400).body("field", equalTo("body"));
    }

    private static Response evaluate(String body) {
        return server.as(TestServer.ADMIN)
                .contentType("application/json")
                .body(body)
                .post("/api/windows/evaluate");
    }

    private static JsonNode answerTo(String body) {
        return Json.read(evaluate(body).then().statusCode(200).extract().asByteArray(), JsonNode.class);
    }

    private static List<JsonNode> inFlinksForm(JsonNode firings) {
        List<JsonNode> converted = new ArrayList<>();
        for (JsonNode firing : firings) {
            ObjectNode copy = ((ObjectNode) firing).remove(List.of("revision", "average"));
            for (String time : copy.has("start") ? List.of("start", "end") : List.<String>of()) {
                copy.put(time, Instant.parse(copy.get(time).asText()).toEpochMilli());
            }
            converted.add(Json.read(Json.write(copy), JsonNode.class));
        }
        return converted;
    }

    private static List<String> cellsOf(String line) {
        return Stream.of(line.substring(1).split("\\|")).map(String::strip).toList();
    }

    /** The manual shows times of day, and lists without their quotes. */
    private static String cellOf(JsonNode value) {
        if (value.isArray()) {
            return String.join(", ", value.valueStream().map(JsonNode::asText).toList());
        }
        return value.asText().replaceFirst("^\\d{4}-\\d\\d-\\d\\dT(.*)Z$", "$1");
    }
}
