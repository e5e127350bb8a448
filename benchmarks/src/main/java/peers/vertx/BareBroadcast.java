package peers.vertx;

import io.vertx.core.AbstractVerticle;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** The least that a broadcast can be: whatever is posted goes to every socket, from an event loop on each core. */
public final class BareBroadcast extends AbstractVerticle {
    private static final String EVERYONE = "everyone";

    private final int port;
    private final List<ServerWebSocket> sockets = new ArrayList<>();

    private BareBroadcast(int port) {
        this.port = port;
    }

    public static void main(String[] args) throws IOException {
        int port;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = probe.getLocalPort();
        }
        DeploymentOptions onEachCore =
                new DeploymentOptions().setInstances(Runtime.getRuntime().availableProcessors());
        Vertx.vertx()
                .deployVerticle(() -> new BareBroadcast(port), onEachCore)
                .onSuccess(id -> System.out.println("running at http://127.0.0.1:" + port));
    }

    @Override
    public void start(Promise<Void> started) {
        vertx.eventBus()
                .<String>localConsumer(EVERYONE, message -> sockets.forEach(s -> s.writeTextMessage(message.body())));
        vertx.createHttpServer()
                .requestHandler(this::handle)
                .listen(port, "127.0.0.1")
                .<Void>mapEmpty()
                .onComplete(started);
    }

    private void handle(HttpServerRequest request) {
        if (request.method().equals(HttpMethod.POST)) {
            request.body().onSuccess(body -> {
                request.response().end();
                vertx.eventBus().publish(EVERYONE, body.toString());
            });
        } else {
            request.toWebSocket().onSuccess(socket -> {
                sockets.add(socket);
                socket.writeTextMessage("{\"type\":\"snapshot\"}");
            });
        }
    }
}
