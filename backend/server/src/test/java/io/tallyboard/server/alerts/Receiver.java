package io.tallyboard.server.alerts;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.tallyboard.core.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A webhook's other end, on loopback. It answers with the given statuses in turn, and then with 200. */
public final class Receiver implements AutoCloseable {
    static final int SILENCE = -1;

    public final List<JsonNode> messages = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    public Receiver(int... statuses) throws IOException {
        server.createContext("/", exchange -> {
            int status = messages.size() < statuses.length ? statuses[messages.size()] : 200;
            messages.add(Json.read(exchange.getRequestBody().readAllBytes(), JsonNode.class));
            if (status != SILENCE) {
                exchange.getResponseHeaders().add("Location", url() + "/moved");
                exchange.sendResponseHeaders(status, -1);
                exchange.close();
            }
        });
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks/secret";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
