package io.tallyboard.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.server.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowCommandIT {
    @TempDir
    Path folder;

    @BeforeEach
    void writeOrders() throws IOException {
        Files.writeString(folder.resolve("orders.csv"), """
                order_id,timestamp,user_id,amount,Branch
                1,2026-01-05T23:00:20Z,ann,10,=North
                2,2026-01-05T23:01:15Z,bo,20,South
                3,2026-01-05T23:00:50Z,ann,40,South
                """);
    }

    @Test
    void aFileIsCompleteUnlessItIsGivenAWatermark() {
        JsonNode complete = window("--type tumbling --size 1m --json").json();
        JsonNode streamed = window("--type tumbling --size 1m --json --out-of-orderness 10s --late side_output")
                .json();
        JsonNode recomputed = window("--type tumbling --size 1m --json --out-of-orderness 10s")
                .json();

        assertThat(complete.findValuesAsText("sales")).containsExactly("50.00", "20.00");
        assertThat(complete.get("late")).isEmpty();
        assertThat(streamed.findValuesAsText("sales")).containsExactly("10.00", "20.00");
        assertThat(streamed.get("late")).hasToString("[\"3\"]");
        assertThat(recomputed.get("results")).isEqualTo(complete.get("results"));
        assertThat(recomputed.get("late")).hasToString("[\"3\"]");
    }

    @Test
    void theTableRanksAnyColumnOnTheZonesCalendar() {
        Cli.Result result = window("--type tumbling --size 1d --zone Asia/Shanghai --group-by Branch --top 1");

        assertThat(result.out())
                .containsPattern("South +2026-01-05T16:00:00Z +2026-01-06T16:00:00Z +0 +2 +60.00 +30.00")
                .doesNotContain("North");
    }

    @Test
    void filesRollAndKeysStayText() throws IOException {
        Path output = folder.resolve("out");
        String options = "--type session --gap 10s --group-by Branch --rows-per-file 2 --output " + output;

        assertThat(window(options).status()).isZero();

        try (Stream<Path> files = Files.list(output)) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .containsExactlyInAnyOrder("results-00001.csv", "results-00002.csv");
        }
        List<String> lines = Files.readAllLines(output.resolve("results-00001.csv"));
        assertThat(lines)
                .hasSize(3)
                .startsWith(
                        "key,start,end,revision,orders,sales,average,min,max,buyers",
                        "'=North,2026-01-05T23:00:20Z,2026-01-05T23:00:30Z,0,1,10.00,10.00,10.00,10.00,1");
        assertThat(window(options).err()).contains("already holds results");
    }

    @Test
    void slipsAreNamed() {
        Cli.Result noSlide = window("--type sliding --size 1m");

        assertThat(noSlide.status()).isEqualTo(2);
        assertThat(noSlide.err()).startsWith("tallyboard: --slide is required");
        assertThat(window("--type count --count 2 --group-by Brnch").out()).contains("No event has \"Brnch\"");
    }

    private Cli.Result window(String options) {
        return Cli.run(("window " + folder.resolve("orders.csv") + " " + options).split(" "));
    }
}
