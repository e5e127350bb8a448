package io.tallyboard.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tallyboard.server.Cli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A slip on the command line gets plain words, and never a stack trace or a token. */
class MistakesIT {
    private static HttpServer refuser;
    private static String url;

    @BeforeAll
    static void startAServerThatRefuses() throws IOException {
        byte[] problem = "{\"status\":400,\"detail\":\"to: is too early\"}".getBytes(StandardCharsets.UTF_8);
        refuser = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        refuser.createContext("/", exchange -> {
            exchange.sendResponseHeaders(400, problem.length);
            exchange.getResponseBody().write(problem);
            exchange.close();
        });
        refuser.start();
        url = "http://127.0.0.1:" + refuser.getAddress().getPort();
    }

    @AfterAll
    static void stop() {
        refuser.stop(0);
    }

    @Test
    void aWrongOptionIsNamedAndTheHelpIsOnlyPointedTo() {
        Cli.Result result = Cli.run("export", "--url", url, "--from", "2024-13-01");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains("'2024-13-01' is not a day such as")
                .endsWith("See `tallyboard export --help`.\n")
                .hasLineCount(2);
    }

    @Test
    void anEmptyPathIsNotTheWorkingDirectory() {
        assertThat(Cli.run("export", "--data", "").err()).contains("'--data': the path is empty");
    }

    @Test
    void anEmptyVariableIsNotSet(@TempDir Path home) {
        Map<String, String> environment = Map.of("HOME", home.toString(), "TALLYBOARD_DATA", "", "TALLYBOARD_URL", "");

        assertFailed(Cli.start(environment, "export").finish(), "running on " + home.resolve(".tallyboard"));
    }

    @Test
    void argumentsBeyondAsciiSurviveWithoutALocale(@TempDir Path folder) throws Exception {
        // A script carries the name, which this JVM might itself garble.
        Path script = Files.writeString(folder.resolve("cron.sh"), "LC_ALL=C exec \"$1\" export --data \"$2/数据\"\n");
        ProcessBuilder cron = new ProcessBuilder(
                "sh", script.toString(), Cli.ROOT.resolve("bin/tallyboard").toString(), folder.toString());
        cron.environment().keySet().removeIf(name -> name.startsWith("TALLYBOARD_"));
        cron.environment().put("TALLYBOARD_JAR", Cli.JAR.toString());

        assertThat(cron.start().errorReader(StandardCharsets.UTF_8).readLine())
                .contains("running on " + folder + "/数据");
    }

    @Test
    void anAddressThatIsNone() {
        assertFailed(Cli.run("export", "--url", url + "/%", "--token", "secret"), "--url must be an address");
        assertFailed(Cli.run("export", "--url", url + "/?token=secret"), "--url must be an address");
    }

    @Test
    void aTokenThatNoHeaderCanCarry() {
        assertFailed(Cli.run("rotate", "view", "--url", url, "--token", "secret\nmore"), "one line of ASCII");
    }

    @Test
    void theServersRefusalIsGivenInItsOwnWords() {
        assertFailed(Cli.run("export", "--url", url, "--token", "secret\r\n"), "answered 400: to: is too early\n");
    }

    private static void assertFailed(Cli.Result result, String reason) {
        assertThat(result.err()).contains(reason).doesNotContain("secret").hasLineCount(1);
        assertThat(result.status()).isEqualTo(1);
    }
}
