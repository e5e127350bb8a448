package io.tallyboard.server.cluster.broker;

import io.tallyboard.server.node.StartRefused;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.eclipse.microprofile.config.Config;

/**
 * The {@code tallyboard.kafka…} settings.
 *
 * @param partitions and {@code replication} apply only to topics that do not exist yet
 * @param passedThrough Kafka's own settings, such as those for TLS and SASL
 */
public record KafkaOptions(
        String hosts,
        TopicNames names,
        int partitions,
        Optional<Integer> replication,
        int standbys,
        Map<String, String> passedThrough) {

    /** It divides evenly among 1, 2, 3 or 6 nodes. */
    private static final int USUAL_PARTITIONS = 6;

    private static final String CLIENT_PREFIX = "tallyboard.kafka.client.";

    /** Throws {@link StartRefused} naming a setting that is wrong. */
    public static KafkaOptions from(Config config) {
        String cluster = name(config, "tallyboard.kafka-cluster", "tallyboard");
        return new KafkaOptions(
                config.getValue("tallyboard.kafka", String.class),
                new TopicNames(cluster, name(config, "tallyboard.kafka-topic", cluster + ".orders")),
                number(config, "tallyboard.kafka-partitions", 1).orElse(USUAL_PARTITIONS),
                number(config, "tallyboard.kafka-replication", 1),
                number(config, "tallyboard.kafka-standbys", 0).orElse(0),
                passedThrough(config));
    }

    /** What every Kafka client starts from. The caller may change the map. */
    public Map<String, Object> clientConfig() {
        Map<String, Object> config = new HashMap<>(passedThrough);
        config.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, hosts);
        return config;
    }

    /** For a consumer that reads on its own, outside any group. */
    public Map<String, Object> consumerConfig() {
        Map<String, Object> config = clientConfig();
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        return config;
    }

    /** Leaves out the passwords among {@link #passedThrough}. */
    @Override
    public String toString() {
        return "KafkaOptions[" + hosts + ", " + names + "]";
    }

    private static Map<String, String> passedThrough(Config config) {
        Map<String, String> settings = new HashMap<>();
        config.getOptionalValue("tallyboard.kafka-config", String.class).ifPresent(file -> load(file, settings));
        for (String name : config.getPropertyNames()) {
            if (name.startsWith(CLIENT_PREFIX)) {
                // An empty value counts too: it is how Kafka's check of host names is turned off.
                settings.put(
                        name.substring(CLIENT_PREFIX.length()),
                        config.getConfigValue(name).getValue());
            }
        }
        return Map.copyOf(settings);
    }

    private static void load(String file, Map<String, String> settings) {
        Properties properties = new Properties();
        try (Reader in = Files.newBufferedReader(Path.of(file))) {
            properties.load(in);
        } catch (IOException e) {
            throw new StartRefused("cannot read " + file + ", which tallyboard.kafka-config names");
        }
        properties
                .stringPropertyNames()
                .forEach(name -> settings.put(name, properties.getProperty(name).strip()));
    }

    private static String name(Config config, String setting, String usual) {
        String name = config.getOptionalValue(setting, String.class).orElse(usual);
        if (!name.matches("[A-Za-z0-9._-]{1,200}")) {
            throw new StartRefused(
                    setting + " must be up to 200 letters, digits, dots, dashes and underscores, got '" + name + "'");
        }
        return name;
    }

    private static Optional<Integer> number(Config config, String setting, int least) {
        return config.getOptionalValue(setting, String.class).map(text -> {
            if (!text.matches("[0-9]{1,3}") || Integer.parseInt(text) < least) {
                throw new StartRefused(setting + " must be a number from " + least + " to 999, got '" + text + "'");
            }
            return Integer.parseInt(text);
        });
    }
}
