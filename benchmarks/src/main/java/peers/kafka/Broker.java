package peers.kafka;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.Uuid;

/** A single-node KRaft broker on loopback, in a child JVM. */
final class Broker implements AutoCloseable {
    final String address;
    final Process process;

    Broker() throws IOException, InterruptedException {
        Path dir = Files.createTempDirectory("broker");
        String controller;
        try (ServerSocket first = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket second = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = "127.0.0.1:" + first.getLocalPort();
            controller = "127.0.0.1:" + second.getLocalPort();
        }
        String config = Files.write(
                        dir.resolve("server.properties"),
                        List.of(
                                "process.roles=broker,controller",
                                "node.id=1",
                                "controller.quorum.voters=1@" + controller,
                                "controller.listener.names=CONTROLLER",
                                "listeners=PLAINTEXT://" + address + ",CONTROLLER://" + controller,
                                "advertised.listeners=PLAINTEXT://" + address,
                                "log.dirs=" + dir.resolve("log"),
                                "log.retention.ms=-1",
                                "log.message.timestamp.after.max.ms=" + Long.MAX_VALUE,
                                "group.initial.rebalance.delay.ms=0",
                                "offsets.topic.num.partitions=1",
                                "offsets.topic.replication.factor=1",
                                "transaction.state.log.num.partitions=1",
                                "transaction.state.log.replication.factor=1",
                                "transaction.state.log.min.isr=1"))
                .toString();
        String cluster = "--cluster-id=" + Uuid.randomUuid();
        if (java("kafka.tools.StorageTool", "format", cluster, "--config=" + config)
                        .waitFor()
                != 0) {
            throw new IOException("could not format the broker's storage");
        }
        process = java("kafka.Kafka", config);
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    }

    private static Process java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseParallelGC",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }
}
