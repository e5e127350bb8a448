package io.tallyboard.server.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.ledger.Damage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every later version must open this data directory, whole, so it is never regenerated. A server in Asia/Shanghai took
 * {@code events.ndjson} with a restart half-way, gave {@code answers.json}, and was killed.
 */
class FormatOneIT {
    private static final Path FIXTURE = Cli.ROOT.resolve("backend/server/src/test/format-1");
    private static final String DAYS = "/api/summary?from=2025-11-01&to=2025-11-30";

    private Path data;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        data = Damage.copy(FIXTURE.resolve("data"), folder.resolve("data"));
    }

    @Test
    void itGivesTheAnswersThatItGaveAndKnowsEveryEventAgain() throws IOException {
        try (TestServer server =
                new TestServer(data).with("TALLYBOARD_VIEW_TOKEN", null).start()) {
            assertAnswersAsBefore(server);
            assertThat(server.as("format-1-view").get("/api/dashboard").statusCode())
                    .isEqualTo(200);

            Response again = server.send(Files.readString(FIXTURE.resolve("events.ndjson")));
            assertThat(again.<Integer>path("accepted")).isZero();
        }
    }

    @Test
    void anotherZoneDerivesTheDaysAgainAndTheOldOneBringsThemBack() throws IOException {
        try (TestServer server = new TestServer(data, "--zone", "UTC").start()) {
            JsonNode days = server.get(DAYS).get("days");
            assertThat(days.findValuesAsText("day")).containsExactly("2025-11-10", "2025-11-11");
            assertThat(days.findValuesAsText("gmv")).containsExactly("1410.60", "440.1234");
            assertThat(server.stop()).isZero();
        }
        try (TestServer server = new TestServer(data, "--zone", "Asia/Shanghai").start()) {
            assertThat(server.get(DAYS).findValuesAsText("gmv")).containsExactly("1850.7234", "10.00", "1840.7234");
            assertAnswersAsBefore(server);
        }
    }

    private static void assertAnswersAsBefore(TestServer server) throws IOException {
        JsonNode answers = Json.MAPPER.readTree(FIXTURE.resolve("answers.json").toFile());
        // Windows fill in the background.
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> answers.properties()
                        .forEach(answer ->
                                assertHolds(server.get(answer.getKey()), answer.getValue(), answer.getKey())));
    }

    /** A later version may add members, and nothing else. */
    private static void assertHolds(JsonNode actual, JsonNode expected, String where) {
        if (expected.isObject()) {
            expected.properties()
                    .forEach(member -> assertHolds(
                            actual.path(member.getKey()), member.getValue(), where + " " + member.getKey()));
        } else if (expected.isArray()) {
            assertThat(actual.size()).as(where).isEqualTo(expected.size());
            for (int i = 0; i < expected.size(); i++) {
                assertHolds(actual.get(i), expected.get(i), where + " " + i);
            }
        } else {
            assertThat(actual).as(where).isEqualTo(expected);
        }
    }
}
