package io.tallyboard.server.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.smallrye.mutiny.subscription.Cancellable;
import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import io.tallyboard.core.json.Json;
import io.tallyboard.server.cluster.broker.Channels;
import io.tallyboard.server.cluster.broker.KafkaOptions;
import io.tallyboard.server.node.SettingsCache;
import io.tallyboard.server.web.Problem;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The settings of a cluster: a compacted topic of one partition, so every node sees the same changes in the same order. */
final class SharedSettings extends SettingsCache implements AutoCloseable {
    /** Each node that proposes a charter uses a key of its own under this, and the earliest that stands is the cluster's. */
    static final String CHARTERS = "cluster/charters/";

    private static final Logger LOG = Logger.getLogger(SharedSettings.class);
    private static final Duration CATCH_UP = Duration.ofSeconds(10);

    private final KafkaOptions options;
    // Watchers may block, so they cannot run on the channel's event loop.
    private final ExecutorService follower = Executors.newSingleThreadExecutor(work -> new Thread(work, "settings"));
    private volatile @Nullable KafkaProducer<String, byte[]> producer;
    private volatile @Nullable Cancellable subscription;

    private final Object progress = new Object();
    // Guarded by progress.
    private final Map<String, Charter> charters = new LinkedHashMap<>();
    private long position;

    SharedSettings(KafkaOptions options) {
        this.options = options;
    }

    /** Goes on from the records that were {@link #apply applied} before. */
    void follow(Channels channels) {
        // A catalogue is large, and shrinks well.
        producer = channels.producer("settings-out", options, "gzip");
        subscription = channels.follow("settings-in", options, options.names().settings(), position())
                .emitOn(follower)
                .subscribe()
                .with(this::apply, failure -> LOG.error("The shared settings can no longer be read", failure));
    }

    void apply(ConsumerRecord<String, byte[]> record) {
        try {
            take(record.key(), record.value());
        } catch (RuntimeException e) {
            LOG.error("The setting " + record.key() + " could not be applied", e);
        }
        synchronized (progress) {
            position = record.offset() + 1;
            progress.notifyAll();
        }
    }

    /** The offset after the last change that this node has seen. */
    long position() {
        synchronized (progress) {
            return position;
        }
    }

    /** Waits until this node has seen as much as another had. */
    void await(long wanted) {
        long deadline = System.nanoTime() + CATCH_UP.toNanos();
        synchronized (progress) {
            while (position < wanted) {
                long leftNanos = deadline - System.nanoTime();
                if (leftNanos <= 0) {
                    throw Problem.unavailable("A node has not yet read the latest settings from Kafka.");
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(progress, leftNanos);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw Problem.unavailable("The server is stopping.");
                }
            }
        }
    }

    /** Null before the cluster's first start. */
    @Nullable
    Charter charter() {
        synchronized (progress) {
            return charters.values().stream().findFirst().orElse(null);
        }
    }

    List<String> charterKeys() {
        synchronized (progress) {
            return List.copyOf(charters.keySet());
        }
    }

    @Override
    public void put(String key, String value) {
        write(key, value.getBytes(UTF_8));
    }

    @Override
    public void delete(String key) {
        write(key, null);
    }

    @Override
    public void close() {
        Cancellable following = subscription;
        if (following != null) {
            following.cancel();
        }
        follower.shutdown();
    }

    private void take(String key, byte @Nullable [] value) {
        if (!key.startsWith(CHARTERS)) {
            seen(key, value == null ? null : new String(value, UTF_8));
            return;
        }
        synchronized (progress) {
            charters.compute(key, (same, old) -> value == null ? null : Json.read(value, Charter.class));
        }
    }

    private void write(String key, byte @Nullable [] value) {
        long offset;
        try {
            offset = Objects.requireNonNull(producer, "the host has not been started")
                    .send(new ProducerRecord<>(options.names().settings(), 0, key, value))
                    .await()
                    .indefinitely()
                    .offset();
        } catch (RecordTooLargeException e) {
            throw new Problem(413, "This is more than Kafka takes in one record: 8 MB when compressed.");
        } catch (KafkaException | CompletionException e) {
            throw Problem.unavailable("Kafka did not confirm the change. Send it again.");
        }
        // A watcher that writes would be waiting for itself.
        if (!Thread.holdsLock(this)) {
            await(offset + 1);
        }
    }
}
