package io.tallyboard.server.imports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.Cli;
import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Published order files against totals worked out elsewhere. They are not ours to ship, so it skips without them. */
class PublicFilesIT {
    private static final Path DATA = Cli.ROOT.resolve("../shared/data").normalize();

    @TempDir
    Path folder;

    @BeforeAll
    static void needsTheFiles() {
        assumeTrue(Files.isDirectory(DATA), "there is no " + DATA);
    }

    /** Files of one zone cover different days, so they can share a server. */
    static Stream<Named<List<JsonNode>>> filesByZone() throws IOException {
        Map<String, List<JsonNode>> groups = new LinkedHashMap<>();
        for (JsonNode entry :
                Json.MAPPER.readTree(DATA.resolve("expected.json").toFile()).get("files")) {
            groups.computeIfAbsent(entry.get("zone").asText(), zone -> new ArrayList<>())
                    .add(entry);
        }
        return groups.entrySet().stream().map(group -> Named.of(group.getKey(), group.getValue()));
    }

    @ParameterizedTest
    @MethodSource("filesByZone")
    void eachFileGivesItsTotalsByADryRunAndThroughAServer(List<JsonNode> entries) {
        try (TestServer server =
                new TestServer(folder, "--zone", entries.get(0).get("zone").asText()).start()) {
            for (JsonNode entry : entries) {
                JsonNode dryRun = importFile(
                        entry, "--dry-run", "--zone", entry.get("zone").asText());
                check(entry, dryRun);

                importFile(entry, "--data", folder.toString());
                JsonNode days = dryRun.get("days");
                JsonNode stored = server.get("/api/summary?from=%s&to=%s"
                        .formatted(
                                days.get(0).get("day").asText(),
                                days.get(days.size() - 1).get("day").asText()));
                check(entry, stored);
                assertThat(stored.get("days")).isEqualTo(days);
            }
        }
    }

    @Test
    void aRealDayIsOnTheDashboardAndNeitherASecondImportNorACrashChangesIt() {
        String[] command = {
            "import",
            DATA.resolve("online-retail-2010-12-01.csv").toString(),
            "--data",
            folder.toString(),
            "--json",
            "--map",
            "order_id=InvoiceNo",
            "--map",
            "timestamp=InvoiceDate",
            "--map",
            "unit_price=UnitPrice"
        };
        String thatEvening = "/api/dashboard?at=2010-12-01T23:59:00Z";
        try (TestServer server = new TestServer(folder, "--zone", "Europe/London", "--currency", "GBP").start()) {
            assertThat(Cli.run(command).status()).isZero();
            JsonNode today = server.get(thatEvening).get("today");
            assertThat(today.get("gmv").asText()).isEqualTo("58960.79");
            assertThat(today.get("orders").asInt()).isEqualTo(137);
            assertThat(today.get("refunds").asText()).isEqualTo("325.23");

            assertThat(Cli.run(command).json().get("accepted").asInt()).isZero();
            assertThat(server.get(thatEvening).get("today")).isEqualTo(today);

            server.kill();
            assertThat(server.start().get(thatEvening).get("today")).isEqualTo(today);
        }
    }

    private static JsonNode importFile(JsonNode entry, String... options) {
        List<String> command = new ArrayList<>(
                List.of("import", DATA.resolve(entry.get("file").asText()).toString(), "--json"));
        command.addAll(List.of(options));
        for (Map.Entry<String, JsonNode> field : entry.get("mapping").properties()) {
            JsonNode column = field.getValue();
            String name = column.isArray()
                    ? column.get(0).asText() + "+" + column.get(1).asText()
                    : column.asText();
            // The date order is left for the reader to settle.
            if (!field.getKey().equals("date_order")) {
                command.add("--map=" + field.getKey() + "=" + name);
            }
        }
        Cli.Result result = Cli.run(command.toArray(String[]::new));
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result.json();
    }

    private static void check(JsonNode entry, JsonNode summary) {
        JsonNode whole = entry.at("/expected/whole_file");
        checkFigures(whole, summary, "gmv", "refunds", "orders");
        assertThat(summary.get("categories"))
                .hasSize(whole.get("sales_by_category").size());
        for (JsonNode category : summary.get("categories")) {
            String name = category.get("name").asText().replace(Event.UNCATEGORISED, "");
            assertThat(number(category.get("sales")))
                    .isEqualByComparingTo(number(whole.get("sales_by_category").get(name)));
        }
        Map<String, JsonNode> days = new HashMap<>();
        summary.get("days").forEach(day -> days.put(day.get("day").asText(), day));
        for (Map.Entry<String, JsonNode> day : entry.at("/expected/days").properties()) {
            checkFigures(day.getValue(), days.get(day.getKey()), "gmv", "refunds", "orders", "buyers");
        }
    }

    private static void checkFigures(JsonNode expected, JsonNode actual, String... names) {
        for (String name : names) {
            assertThat(number(actual.get(name))).as(name).isEqualByComparingTo(number(expected.get(name)));
        }
    }

    private static BigDecimal number(JsonNode node) {
        return new BigDecimal(node.asText());
    }
}
