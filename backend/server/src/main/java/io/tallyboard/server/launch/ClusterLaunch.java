package io.tallyboard.server.launch;

import io.tallyboard.server.access.Role;
import io.tallyboard.server.access.Tokens;
import io.tallyboard.server.cluster.Applicant;
import io.tallyboard.server.cluster.KafkaHost;
import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.data.DataDirectory;
import io.tallyboard.server.node.StartRefused;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Settles what a node of a cluster needs before Quarkus starts. Without {@code --kafka} it is never loaded. */
final class ClusterLaunch {
    // Held, since a logger that nobody refers to may lose its level.
    private static final Logger KAFKA_LOG = Logger.getLogger("org.apache.kafka");

    private ClusterLaunch() {}

    static Launch settle(Configuration config, DataDirectory data, int port) {
        if (Files.exists(data.root().resolve("ledger"))) {
            throw new StartRefused(data.root() + " holds the data of a single node, which a cluster does not read."
                    + " Choose another --data; docs/kafka.md says how to move the events");
        }
        // Until Quarkus sets up logging, the clients would queue a warning for each attempt to connect.
        KAFKA_LOG.setLevel(Level.SEVERE);
        Tokens tokens = explicitTokens(config, data);
        boolean replaces = "true".equalsIgnoreCase(config.get("kafka-replace-settings"));
        Applicant node = new Applicant(nodeUrl(config, port), config.zone(), config.currency(), tokens, replaces);
        Clock clock = Clock.systemUTC();
        KafkaHost host = KafkaHost.join(KafkaOptions.from(config.all()), node, config.rates(), data, clock);
        return new Launch(data, host.profile(), tokens, host, clock);
    }

    /** Tokens that each node generated for itself would differ. */
    private static Tokens explicitTokens(Configuration config, DataDirectory data) {
        for (Role role : Role.values()) {
            if (config.get(role.label() + "-token") == null) {
                throw new StartRefused(
                        "with --kafka all three tokens must be set, the same on every node; set TALLYBOARD_"
                                + role.label().toUpperCase(Locale.ROOT) + "_TOKEN");
            }
        }
        return Tokens.settle(data, role -> config.get(role.label() + "-token"));
    }

    private static URI nodeUrl(Configuration config, int port) {
        String given = config.get("node-url");
        String url = given != null ? given : Server.urlOf(reachableHost(config.host()), port);
        if (!url.matches("https?://([A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?|\\[[0-9A-Fa-f:.]+]):\\d{1,5}/?")) {
            throw new StartRefused("set tallyboard.node-url to where the other nodes reach this one, such as"
                    + " http://node-1:8080, with a port and no path; got " + url);
        }
        return URI.create(url);
    }

    private static String reachableHost(String host) {
        if (!host.equals("0.0.0.0") && !host.equals("::")) {
            return host;
        }
        try {
            return InetAddress.getLocalHost().getHostAddress();
        } catch (UnknownHostException e) {
            throw new StartRefused("this machine's address is unknown; set tallyboard.node-url");
        }
    }
}
