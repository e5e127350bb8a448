package io.tallyboard.server.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.server.Cli;
import io.tallyboard.server.data.DataDirectory;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator can mend costs one plain line and status 1. */
class StartIT {
    @TempDir
    private Path data;

    @Test
    void aTakenPort() throws IOException {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertRefused(Map.of("TALLYBOARD_PORT", "" + taken.getLocalPort()), "choose another with --port");
        }
    }

    @Test
    void aBadZone() {
        assertRefused(Map.of("TALLYBOARD_PORT", "0", "TALLYBOARD_ZONE", "Mars/Olympus"), "unknown zone Mars/Olympus");
    }

    @Test
    void noJavaOrOneTooOld() throws IOException {
        Map<String, String> javaHome = Map.of("JAVA_HOME", data.toString());
        assertRefused(javaHome, "Java 17 or later is needed; put java");

        Path java = Files.createFile(Files.createDirectory(data.resolve("bin")).resolve("java"));
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Files.writeString(data.resolve("release"), "JAVA_VERSION=\"11.0.2\"\n");
        assertRefused(javaHome, "is older");
    }

    @Test
    void aFileInPlaceOfTheDirectory() throws IOException {
        data = Files.createFile(data.resolve("file"));
        assertRefused("is a file");
    }

    @Test
    void aNewerFormat() throws IOException {
        Files.writeString(data.resolve("shop.json"), "{\"format\":2,\"zone\":{\"future\":true}}");
        assertRefused("holds data of format 2, but this version reads only up to 1");
        assertThat(data.toFile().list()).containsExactlyInAnyOrder("shop.json", "lock");
    }

    @Test
    void aLostLedger() {
        new DataDirectory(data).folder("derived");
        assertRefused("is damaged (its folder is missing)");
    }

    @Test
    void aFailureAfterQuarkusHasBegunToStart() throws IOException {
        new DataDirectory(data).folder("ledger");
        Files.writeString(data.resolve("shop.json"), "{\"format\":1,\"zone\":\"UTC\",\"currency\":\"USD\"}");
        Files.createSymbolicLink(data.resolve("derived"), data.resolve("unmounted"));
        assertRefused("cannot use " + data);
    }

    @Test
    void aClusterNodesDirectoryWithoutKafka() {
        new DataDirectory(data).folder("kafka");

        assertRefused("belongs to a node of a cluster");
        assertThat(data.resolve("ledger")).doesNotExist();
    }

    @Test
    void aMisspeltSetting() throws IOException {
        Files.writeString(data.resolve("tallyboard.properties"), "tallyboard.curency=EUR\n");

        assertRefused("unknown setting \"tallyboard.curency\"");
        assertThat(data.resolve("shop.json")).doesNotExist();
    }

    private void assertRefused(String reason) {
        assertRefused(Map.of("TALLYBOARD_PORT", "0"), reason);
    }

    private void assertRefused(Map<String, String> environment, String reason) {
        Cli.Result result =
                Cli.start(environment, "serve", "--data", data.toString()).finish();
        assertThat(result.err())
                .startsWith("tallyboard: ")
                .contains(reason)
                .doesNotContain("Exception")
                .hasLineCount(1);
        assertThat(result.status()).isEqualTo(1);
    }
}
