package io.tallyboard.server;

import static org.awaitility.Awaitility.await;

import io.tallyboard.server.data.DataDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A real broker, started by {@code bin/dev-kafka}. All tests share it, each with a cluster name of its own. */
public final class TestBroker {
    public static final String SASL_USER = "node";
    public static final String SASL_PASSWORD = "test-sasl-password";

    private static TestBroker shared;

    private final Path data;
    private final int port = freePort();
    private final int saslPort = freePort();
    private final int controllerPort = freePort();
    private volatile Process process;

    private TestBroker() throws IOException {
        data = Files.createTempDirectory("tallyboard-test-kafka");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            kill();
            DataDirectory.delete(data);
        }));
    }

    /** Running, whatever the test before did to it. */
    public static synchronized TestBroker shared() {
        try {
            shared = shared == null ? new TestBroker() : shared;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        shared.start();
        return shared;
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** A listener that asks for {@link #SASL_PASSWORD}. */
    public String saslAddress() {
        return "127.0.0.1:" + saslPort;
    }

    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address()));
    }

    /** Another system's producer. It outlasts any outage that a test stages. */
    public Producer<String, String> producer() {
        Map<String, Object> config =
                Map.of("bootstrap.servers", address(), "delivery.timeout.ms", 600_000, "max.block.ms", 600_000);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    public void start() {
        if (process != null && process.isAlive()) {
            return;
        }
        Path log = data.resolve("output.log");
        ProcessBuilder builder =
                new ProcessBuilder(command()).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().put("KAFKA_OPTS", "-Xmx512m -XX:+UseSerialGC -XX:TieredStopAtLevel=1");
        try {
            process = builder.start();
            await().atMost(Duration.ofMinutes(5)).until(() -> isListening() || !process.isAlive());
            if (!process.isAlive()) {
                throw new IllegalStateException("the broker did not start:\n" + Files.readString(log));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** {@code kill -9}. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private List<String> command() {
        List<String> command = new ArrayList<>(List.of(
                Cli.ROOT.resolve("bin/dev-kafka").toString(),
                "--port=" + port,
                "--controller-port=" + controllerPort,
                "--data=" + data));
        String login = "org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=\"%s\";";
        List.of(
                        "listeners=PLAINTEXT://%s,SASL_PLAINTEXT://%s,CONTROLLER://127.0.0.1:%d"
                                .formatted(address(), saslAddress(), controllerPort),
                        "listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms=PLAIN",
                        "listener.name.sasl_plaintext.plain.sasl.jaas.config="
                                + login.formatted(SASL_USER, SASL_PASSWORD),
                        // These only shorten the waits after a kill.
                        "group.min.session.timeout.ms=1000",
                        "transaction.abort.timed.out.transaction.cleanup.interval.ms=500",
                        "broker.heartbeat.interval.ms=500",
                        "broker.session.timeout.ms=4000",
                        "log.cleaner.dedupe.buffer.size=4194304",
                        "log.index.size.max.bytes=65536")
                .forEach(setting -> command.add("--set=" + setting));
        return command;
    }

    private boolean isListening() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }
}
