package io.tallyboard.bench.frame;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import peers.Stopwatch;

/** A Tallyboard server, freshly started with its default settings, in UTC. */
public final class Product implements AutoCloseable {
    public static final String TOKEN = "benchmark-admin-token";

    private final Process process;
    private final URI url;
    private final double startSeconds;

    public Product(Bench bench, Path data, String... options) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("serve", "--port=0", "--zone=UTC", "--data=" + data));
        arguments.addAll(List.of(options));
        ProcessBuilder serve = bench.tallyboard(arguments.toArray(String[]::new));
        serve.environment().put("TALLYBOARD_ADMIN_TOKEN", TOKEN);
        long start = System.nanoTime();
        process = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        url = awaitUrl(process);
        startSeconds = Bench.secondsSince(start);
    }

    /** Waits until a server prints where it is running. */
    public static URI awaitUrl(Process server) throws IOException {
        BufferedReader output = server.inputReader();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher running = Pattern.compile("running at (\\S+)").matcher(line);
            if (running.find()) {
                return URI.create(running.group(1));
            }
        }
        throw new IOException("the server did not start");
    }

    public URI url() {
        return url;
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(url.getHost(), url.getPort());
    }

    public double startSeconds() {
        return startSeconds;
    }

    public byte[] fetch(String path) throws IOException {
        URLConnection connection = url.resolve(path).toURL().openConnection();
        connection.setRequestProperty("Authorization", "Bearer " + TOKEN);
        connection.setRequestProperty("Accept", "application/json");
        try (InputStream body = connection.getInputStream()) {
            return body.readAllBytes();
        }
    }

    /** Sends JSON, and gives the answer, which must be a 200. */
    public JsonNode send(String method, String path, String json) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) url.resolve(path).toURL().openConnection();
        connection.setRequestMethod(method);
        connection.setRequestProperty("Authorization", "Bearer " + TOKEN);
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setRequestProperty("Accept", "application/json");
        connection.setDoOutput(true);
        connection.getOutputStream().write(json.getBytes(StandardCharsets.UTF_8));
        try (InputStream body = connection.getInputStream()) {
            return Bench.JSON.readTree(body);
        }
    }

    public JsonNode get(String path) throws IOException {
        return Bench.JSON.readTree(fetch(path));
    }

    public double peakResidentMb() throws IOException {
        return (double) Stopwatch.peakRssMb(process.toHandle());
    }

    public double cpuSeconds() {
        return Stopwatch.cpuSeconds(process.toHandle());
    }

    /** SIGTERM. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** {@code kill -9}. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
