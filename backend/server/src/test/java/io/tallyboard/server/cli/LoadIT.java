package io.tallyboard.server.cli;

import static io.tallyboard.server.TestServer.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadIT {
    private static final String EVERYTHING = "/api/summary?from=2000-01-01&to=2100-01-01";

    private static TestServer server;

    /** In a zone where midnight has just passed, so that stragglers land in yesterday. */
    @BeforeAll
    static void start(@TempDir Path data) {
        int sinceMidnight = LocalTime.now(ZoneOffset.UTC).toSecondOfDay() / 60 * 60;
        ZoneOffset zone = ZoneOffset.ofTotalSeconds(sinceMidnight < 43_200 ? -sinceMidnight : 86_400 - sinceMidnight);
        server = new TestServer(data, "--zone=" + zone).start();
        server.send("""
                {"order_id":"1","timestamp":"now","user_id":"u1","category":"Books","amount":"0.1234"}""").then().statusCode(200);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void disorderAcrossMidnightIsExactOnAServerThatHoldsData() {
        long ordersBefore = server.get(EVERYTHING).path("orders").asLong();

        Cli.Result result = Cli.run(
                "load",
                "--url",
                server.url(),
                "--token",
                ADMIN,
                "--scenario=disorder",
                "--rate=1000",
                "--duration=2s",
                "--batch=50",
                "--viewers=40",
                "--json");

        assertThat(result.status()).as(result.out() + result.err()).isZero();
        JsonNode report = result.json();
        assertThat(report.at("/verdict/exact").asBoolean()).isTrue();
        assertThat(report.at("/verdict/recount").fieldNames())
                .toIterable()
                .filteredOn(name -> name.endsWith(" gmv"))
                .hasSize(2);
        assertThat(report.at("/sent/duplicates").asLong()).isPositive();
        assertThat(report.at("/sent/orders").asLong())
                .isEqualTo(server.get(EVERYTHING).path("orders").asLong() - ordersBefore);
        assertThat(report.at("/viewers/saw_all").asBoolean()).isTrue();
        assertThat(report.at("/viewers/messages").asLong()).isGreaterThan(40);
        assertThat(report.at("/order_to_viewer/samples").asLong())
                .isEqualTo(4 * report.at("/answer/samples").asLong());
        assertThat(report.at("/order_to_viewer/p99_ms").asDouble()).isPositive();
    }

    @Test
    void findsTheServerOnADataDirectory() {
        Cli.Result result =
                Cli.run("load", "--data", server.data().toString(), "--flat-out", "--duration=1s", "--viewers=0");

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).contains("stored for good at " + server.url());
        assertThat(result.out()).contains("p99", "Verdict   EXACT");
    }

    @Test
    void sparesAServerThatOnlyTheEnvironmentNames(@TempDir Path temp) {
        JsonNode before = server.get(EVERYTHING);
        Map<String, String> environment = Map.of(
                "TALLYBOARD_URL",
                server.url(),
                "TALLYBOARD_TOKEN",
                ADMIN,
                "TALLYBOARD_DATA",
                server.data().toString(),
                "JAVA_OPTS",
                "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temp);

        Cli.Result result = Cli.start(environment, "load", "--scenario=flash-sale", "--rate=200", "--duration=1s")
                .finish();

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err()).contains("throw-away server");
        assertThat(server.get(EVERYTHING)).isEqualTo(before);
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void aWrongTokenCostsOneLine() {
        Cli.Result result = Cli.run("load", "--url", server.url(), "--token", "wrong", "--duration=1s");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).endsWith("answered 401: this needs the server's admin token\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --rate=0                            | --rate must be from 1
            --duration=soon                     | --duration must be a duration
            --duration=2s --warm-up=2s          | --warm-up is part of --duration
            --flat-out --scenario=midnight-peak | needs --rate
            --token=t                           | --token needs --url
            """)
    void wrongOptionsAreUsageErrors(String options, String message) {
        Cli.Result result = Cli.run(("load " + options).split(" ", -1));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
