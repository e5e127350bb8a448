package io.tallyboard.bench.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.bench.frame.Bench;
import io.tallyboard.bench.frame.Product;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;

/** A fresh broker whose topic is full of orders, and nodes with their default settings that have not yet read any. */
final class LoadedCluster implements AutoCloseable {
    private static final int POLL_MILLIS = 200;
    private static final int MAX_POLLS = 6_000;

    final List<Product> nodes = new ArrayList<>();
    final List<Path> data = new ArrayList<>();

    private final Process broker;
    private final Process gate;

    LoadedCluster(Bench bench, Path orders, int partitions, int nodeCount) throws Exception {
        String address = "127.0.0.1:" + freePort();
        broker = bench.program(
                        "bin/dev-kafka",
                        "--port=" + address.substring(address.indexOf(':') + 1),
                        "--controller-port=" + freePort(),
                        "--data=" + bench.scratch("broker"))
                .redirectErrorStream(true)
                .redirectOutput(bench.scratch("broker.log").toFile())
                .start();
        gate = bench.launcher(
                        "kafka",
                        "peers.kafka.GatedLoad",
                        orders.toString(),
                        "--broker=" + address,
                        "--partitions=" + partitions)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        Bench.check("loaded".equals(gate.inputReader().readLine()), "the topic could not be loaded");

        Path tokens = Files.write(
                bench.scratch("tokens.properties"),
                List.of("tallyboard.view-token=view", "tallyboard.ingest-token=ingest"));
        for (int node = 0; node < nodeCount; node++) {
            data.add(bench.scratch("node-" + node));
            nodes.add(new Product(bench, data.get(node), "--kafka=" + address, "--config=" + tokens));
        }
        await(this::hasSettled);
    }

    /** Lets the nodes at the orders, and returns the seconds until the dashboard has them all. */
    double count(long lines) throws Exception {
        long start = System.nanoTime();
        gate.getOutputStream().close();
        await(() -> {
            JsonNode intake = nodes.get(0).get("/api/dashboard").get("intake");
            return intake.get("accepted").asLong() + intake.get("duplicates").asLong() >= lines;
        });
        return Bench.secondsSince(start);
    }

    @Override
    public void close() {
        nodes.forEach(Product::close);
        gate.destroyForcibly();
        broker.destroyForcibly().onExit().join();
    }

    private boolean hasSettled() {
        try {
            Set<JsonNode> owners = new HashSet<>();
            nodes.get(0).get("/api/cluster").get("owners").forEach(owners::add);
            return owners.size() == nodes.size()
                    && nodes.get(0).get("/api/dashboard").has("today");
        } catch (IOException shardsAreMoving) {
            return false;
        }
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        for (int poll = 0; !condition.call(); poll++) {
            Bench.check(poll < MAX_POLLS, "the cluster is stuck");
            Thread.sleep(POLL_MILLIS);
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
