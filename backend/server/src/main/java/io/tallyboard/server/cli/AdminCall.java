package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.tallyboard.core.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** One POST to a server that must not be repeated behind the user's back. */
final class AdminCall {
    private AdminCall() {}

    /** The body of a 200 answer, as it arrives. Anything else ends the command. */
    static InputStream post(ServerAccess server, String path) throws InterruptedException {
        URI address = server.uri(path);
        HttpClient http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(10))
                .build();
        HttpRequest request = HttpRequest.newBuilder(address)
                .header("Authorization", "Bearer " + server.token())
                .timeout(Duration.ofMinutes(5))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            if (response.statusCode() != 200) {
                throw new CommandFailed(reasonOf(response));
            }
            return response.body();
        } catch (IOException e) {
            throw new CommandFailed("no answer from " + server.url());
        }
    }

    private static String reasonOf(HttpResponse<InputStream> response) throws IOException {
        if (response.statusCode() == 401 || response.statusCode() == 403) {
            return "this needs the server's admin token; give it with --token";
        }
        String plain = response.uri() + " answered " + response.statusCode();
        try (InputStream body = response.body()) {
            return Json.MAPPER.readTree(body).path("detail").asText(plain);
        } catch (JsonProcessingException fromAProxy) {
            return plain;
        }
    }
}
