package io.tallyboard.server.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.access.Role;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "rotate", description = "Replace a token, and shut out all who hold the old one.", sortOptions = false)
final class RotateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "ROLE", description = "view, ingest or admin.")
    private Role role;

    @Mixin
    private ServerAccess server;

    @Option(names = "--json", description = "Print the result as JSON.")
    private boolean json;

    @Override
    public Integer call() throws InterruptedException {
        try (InputStream answer = ask()) {
            JsonNode rotated = Json.MAPPER.readTree(answer);
            if (json) {
                System.out.println(rotated);
            } else {
                print(rotated.path("token").asText());
            }
            return 0;
        } catch (IOException e) {
            throw new CommandFailed("the answer was cut short; the server's tokens.json has the current tokens");
        }
    }

    private InputStream ask() throws InterruptedException {
        try {
            return server.api().postOnce("/api/tokens/" + role.label() + "/rotate");
        } catch (IOException e) {
            throw new CommandFailed(String.valueOf(e.getMessage()));
        }
    }

    private void print(String token) {
        System.out.println("The new " + role.label() + " token: " + token);
        if (role == Role.VIEW) {
            System.out.println("Open the wall: " + server.url() + "/?token=" + token);
        }
    }
}
