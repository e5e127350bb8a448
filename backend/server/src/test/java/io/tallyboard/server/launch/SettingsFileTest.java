package io.tallyboard.server.launch;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.server.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsFileTest {
    @TempDir
    private Path folder;

    @Test
    void aByteOrderMarkLineEndsAndTrailingSpacesMakeNoDifference() throws IOException {
        assertThat(read("\uFEFFtallyboard.currency = EUR \r\n# a note\r\ntallyboard.admin-token=茶\t\r\n"))
                .isEqualTo(Map.of("tallyboard.currency", "EUR", "tallyboard.admin-token", "茶"));
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCause() throws IOException {
        Path utf16 = Files.writeString(folder.resolve("wide"), "tallyboard.zone=UTC", UTF_16);

        assertThatThrownBy(() -> SettingsFile.read(utf16)).hasMessageEndingWith("save it as UTF-8");
        assertThatThrownBy(() -> SettingsFile.read(folder)).hasMessageEndingWith("Is a directory");
        assertThatThrownBy(() -> read("tallyboard.kafka-config=C:\\users")).hasMessageContaining("backslash");
        assertThatThrownBy(() -> read("currency=EUR")).hasMessageContaining("unknown setting \"currency\"");
    }

    @Test
    void everySettingThatTheManualNamesIsKnown() throws IOException {
        Pattern setting = Pattern.compile("`(tallyboard\\.(?!orders|settings|properties|x-y)[^`=]+)");
        try (var pages = Files.newDirectoryStream(Cli.ROOT.resolve("docs"), "*.md")) {
            for (Path page : pages) {
                List<String> names = setting.matcher(Files.readString(page))
                        .results()
                        .map(found -> found.group(1))
                        .distinct()
                        .toList();

                assertThat(read(String.join("\n", names))).containsOnlyKeys(names);
            }
        }
    }

    private Map<String, String> read(String text) throws IOException {
        return SettingsFile.read(Files.writeString(folder.resolve("tallyboard.properties"), text));
    }
}
