package io.tallyboard.server.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsIT {
    @Test
    void anOptionWinsOverAVariableAndAVariableOverTheFile(@TempDir Path data) throws IOException {
        Files.writeString(data.resolve("tallyboard.properties"), """
                tallyboard.zone=Asia/Tokyo
                tallyboard.currency=EUR
                tallyboard.allowed-origins=https://old.example
                tallyboard.shopify-secret=a${b}c
                """);
        try (TestServer server = new TestServer(data, "--zone", "Europe/Paris")
                .with("TALLYBOARD_ZONE", "Europe/Rome")
                .with("TALLYBOARD_ALLOWED_ORIGINS", "https://other.example, https://New.example/")
                .with("TALLYBOARD_CONFIG", "")
                .start()) {
            assertThat(server.output()).contains("(Europe/Paris, EUR)");
            assertThat(statusFrom(server, "https://old.example")).isEqualTo(403);
            assertThat(statusFrom(server, "https://new.example")).isEqualTo(200);
            assertThat(server.get("/api/shops").at("/shops/0/configured").asBoolean())
                    .isTrue();
        }
    }

    private static int statusFrom(TestServer server, String origin) {
        return server.as(TestServer.VIEW)
                .header("Origin", origin)
                .get("/api/session")
                .statusCode();
    }
}
