package io.tallyboard.server.targets;

import static io.tallyboard.server.TestServer.ADMIN;
import static io.tallyboard.server.TestServer.VIEW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import io.restassured.response.ValidatableResponse;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetIT {
    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path data) {
        server = new TestServer(data, "--zone", "Asia/Shanghai").start();
        assertThat(server.get("/api/target")).hasToString("{\"default\":null,\"days\":{}}");
        assertThat(server.get("/api/dashboard").get("target").isNull()).isTrue();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aDaysOwnTargetWinsOnThatDayOfTheShopAndOutlivesACrash() {
        put("{\"default\":50000.1,\"days\":{\"2024-11-11\":\"12345678901234.56\",\"2024-11-12\":null}}")
                .statusCode(200);
        server.kill();
        server.start();

        assertThat(server.get("/api/target"))
                .hasToString("{\"default\":\"50000.10\",\"days\":{\"2024-11-11\":\"12345678901234.56\"}}");
        assertThat(targetAt("2024-11-10T15:59:59Z")).isEqualTo("50000.10");
        assertThat(targetAt("2024-11-10T16:00:00Z")).isEqualTo("12345678901234.56");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"default":-5}                   | default
            {"default":0}                    | default
            {"default":"1,000"}              | default
            {"default":1e999999999}          | default
            {"default":[1]}                  | default
            {"defualt":5}                    | defualt
            {"days":{"2026-02-30":5}}        | days
            {"days":{"2026-11-11":"plenty"}} | days.2026-11-11
            null                             | body
            """)
    void aWrongTargetIsRefusedByNameAndChangesNothing(String body, String field) {
        String before = server.get("/api/target").toString();

        put(body).statusCode(400).body("field", equalTo(field));

        assertThat(server.get("/api/target")).hasToString(before);
    }

    @Test
    void aBodyOfAnotherTypeIsToldWhichHeaderToSend() {
        server.as(ADMIN)
                .contentType("application/x-www-form-urlencoded")
                .body("{\"default\":\"5\"}")
                .put("/api/target")
                .then()
                .statusCode(415)
                .body("detail", equalTo("Send the header Content-Type: application/json."));
    }

    @Test
    void viewersMayNotSetIt() {
        server.as(VIEW)
                .contentType("application/json")
                .body("{}")
                .put("/api/target")
                .then()
                .statusCode(403);
    }

    private static ValidatableResponse put(String body) {
        return server.as(ADMIN)
                .contentType("application/json")
                .body(body)
                .put("/api/target")
                .then();
    }

    private static String targetAt(String instant) {
        return server.get("/api/dashboard?at=" + instant).path("target").asText();
    }
}
