package io.tallyboard.server.cluster.broker;

import io.quarkus.arc.Unremovable;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.mutiny.Multi;
import io.smallrye.reactive.messaging.ClientCustomizer;
import io.smallrye.reactive.messaging.kafka.KafkaConnector;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import io.smallrye.reactive.messaging.kafka.api.IncomingKafkaRecordMetadata;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.reactive.messaging.Message;
import org.eclipse.microprofile.reactive.messaging.spi.Connector;

/**
 * SmallRye Reactive Messaging's channels to and from Kafka. They are opened here and not by annotation, so that they
 * start after their topics exist, and not at all on a single machine.
 */
@Unremovable
@Singleton
public class Channels implements ClientCustomizer<Map<String, Object>> {
    /** How long a sender waits to hear that Kafka has its record. */
    public static final int DELIVERY_MILLIS = 5_000;

    private static final int BUFFER_BYTES = 128 << 20;

    private final KafkaConnector connector;
    private final Map<String, Map<String, Object>> clientConfigs = new ConcurrentHashMap<>();

    Channels(@Connector(KafkaConnector.CONNECTOR_NAME) KafkaConnector connector) {
        this.connector = connector;
    }

    /** A record is acknowledged once all in-sync replicas have it. */
    public KafkaProducer<String, byte[]> producer(String channel, KafkaOptions options, String compression) {
        Map<String, Object> client = options.clientConfig();
        client.putIfAbsent(ProducerConfig.COMPRESSION_TYPE_CONFIG, compression);
        client.put(ProducerConfig.ACKS_CONFIG, "all");
        client.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true");
        client.put(ProducerConfig.LINGER_MS_CONFIG, "0");
        client.put(ProducerConfig.BATCH_SIZE_CONFIG, Integer.toString(64 << 10));
        client.put(ProducerConfig.BUFFER_MEMORY_CONFIG, Integer.toString(BUFFER_BYTES));
        client.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Integer.toString(BUFFER_BYTES / 2));
        client.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, "1000");
        client.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, Integer.toString(DELIVERY_MILLIS));
        client.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.toString(DELIVERY_MILLIS));
        clientConfigs.put(channel, client);

        connector.getSubscriber(
                channelConfig(channel, options, Map.of("value.serializer", ByteArraySerializer.class.getName())));
        return Objects.requireNonNull(connector.getProducer(channel));
    }

    /** Every record of a topic with one partition, from an offset on, as they come. */
    public Multi<ConsumerRecord<String, byte[]>> follow(String channel, KafkaOptions options, String topic, long from) {
        clientConfigs.put(channel, options.consumerConfig());

        Map<String, String> attributes = Map.of(
                "topic",
                topic,
                "assign-seek",
                "0:" + from,
                "group.id",
                options.names().cluster(),
                "commit-strategy",
                "ignore",
                "graceful-shutdown",
                "false",
                "value.deserializer",
                ByteArrayDeserializer.class.getName());
        return Multi.createFrom()
                .publisher(connector.getPublisher(channelConfig(channel, options, attributes)))
                .map(Channels::recordOf);
    }

    /** Kafka's settings go in here, as they are: among a channel's attributes a password of digits would become a number. */
    @Override
    public Map<String, Object> customize(String channel, Config channelConfig, Map<String, Object> client) {
        client.putAll(clientConfigs.getOrDefault(channel, Map.of()));
        return client;
    }

    private static Config channelConfig(String channel, KafkaOptions options, Map<String, String> own) {
        Map<String, String> attributes = new HashMap<>(own);
        attributes.put("channel-name", channel);
        attributes.put("bootstrap.servers", options.hosts());
        attributes.put("health-enabled", "false");
        attributes.put("tracing-enabled", "false");
        attributes.put("cloud-events", "false");
        attributes.put("close-timeout", "1000");
        return new SmallRyeConfigBuilder()
                .withSources(new PropertiesConfigSource(attributes, channel))
                .build();
    }

    @SuppressWarnings("unchecked") // The types are those of the channel's deserializers.
    private static ConsumerRecord<String, byte[]> recordOf(Message<?> message) {
        return message.getMetadata(IncomingKafkaRecordMetadata.class)
                .orElseThrow()
                .getRecord();
    }
}
