package io.tallyboard.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import io.tallyboard.server.api.ApiCases;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The API of a single machine, asked of one of two nodes. */
class ClusterApiIT extends ApiCases {
    private static TestCluster cluster;
    private static TestServer asked;

    @BeforeAll
    static void start(@TempDir Path folder) {
        cluster = new TestCluster(folder);
        asked = node();
        TestCluster.startTogether(asked, node());
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void backupIsRefusedAndSaysWhereTheDataIs(@TempDir Path folder) {
        Cli.Result backup = Cli.run(
                "backup", folder.resolve("shop.zip").toString(), "--url", asked.url(), "--token", TestServer.ADMIN);

        assertThat(backup.status()).isEqualTo(1);
        assertThat(backup.err()).hasLineCount(1).contains("lives in Kafka", "export");
        assertThat(folder).isEmptyDirectory();
    }

    @Override
    protected TestServer server() {
        return asked;
    }

    @Override
    protected int stored() {
        return 202;
    }

    @Override
    protected void afterSending(Runnable assertions) {
        TestCluster.settle(asked);
        assertions.run();
    }

    private static TestServer node() {
        return cluster.node().with("TALLYBOARD_ZONE", "UTC").with("TALLYBOARD_RATES_EUR", "1.1");
    }
}
