package io.tallyboard.server.cluster;

import io.smallrye.reactive.messaging.kafka.KafkaProducer;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.server.cluster.broker.Channels;
import io.tallyboard.server.cluster.broker.Topics;
import io.tallyboard.server.cluster.pipeline.Sorter;
import io.tallyboard.server.node.Recorder;
import io.tallyboard.server.web.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Hands a request's events to Kafka. They are checked and packed already, so they go straight to their indexes' topic. */
final class KafkaRecorder implements Recorder {
    private final Topics topics;
    private final Condition condition;
    private volatile @Nullable KafkaProducer<String, byte[]> producer;

    KafkaRecorder(Topics topics, Condition condition) {
        this.topics = topics;
        this.condition = condition;
    }

    void sendThrough(KafkaProducer<String, byte[]> channel) {
        producer = channel;
    }

    @Override
    public CompletionStage<Receipt> record(Submission submission) {
        KafkaProducer<String, byte[]> channel = producer;
        if (channel == null || condition.isBrokerAway()) {
            return CompletableFuture.failedStage(Problem.unavailable("Nothing was stored: Kafka cannot be reached."));
        }
        if (condition.isOutdated()) {
            return CompletableFuture.failedStage(Problem.unavailable(Condition.OUTDATED));
        }
        List<CompletableFuture<?>> sends = new ArrayList<>();
        Receipt receipt = Sorter.byIdentity(submission, topics.partitions(), (partition, parcel) -> {
            ProducerRecord<String, byte[]> record =
                    new ProducerRecord<>(topics.names().byIdentity(), partition, null, parcel);
            sends.add(channel.send(record).subscribeAsCompletionStage());
        });
        return CompletableFuture.allOf(sends.toArray(CompletableFuture[]::new))
                .orTimeout(Channels.DELIVERY_MILLIS, TimeUnit.MILLISECONDS)
                .handle((done, failure) -> {
                    if (failure != null) {
                        throw Problem.unavailable("Kafka did not confirm these events. Send them again.");
                    }
                    return receipt;
                });
    }
}
