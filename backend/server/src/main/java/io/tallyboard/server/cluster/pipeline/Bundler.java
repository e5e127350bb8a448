package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;

/**
 * Hands Kafka Streams each poll's records as a few {@link Bundle}s, so that a processor takes thousands of events in one
 * call and has written them all when it returns. Gathering them in the processor instead would lose events: Streams may
 * commit a record's offset while the record is still only on the heap.
 *
 * <p>A bundle has the offset of its first record. Streams commits the offset of the next record in its queue, or else
 * the consumer's position, so a commit always falls between two bundles.
 */
public final class Bundler implements ConsumerInterceptor<byte[], byte[]> {
    private static final int BUNDLE_BYTES = 2 << 20;

    @Override
    public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> polled) {
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> bundles = new LinkedHashMap<>();
        for (TopicPartition partition : polled.partitions()) {
            bundles.put(partition, bundleAll(polled.records(partition)));
        }
        return new ConsumerRecords<>(bundles, polled.nextOffsets());
    }

    @Override
    public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

    @Override
    public void configure(Map<String, ?> settings) {}

    @Override
    public void close() {}

    private static List<ConsumerRecord<byte[], byte[]>> bundleAll(List<ConsumerRecord<byte[], byte[]>> records) {
        List<ConsumerRecord<byte[], byte[]>> bundles = new ArrayList<>();
        int first = 0;
        int bytes = 0;
        for (int i = 0; i < records.size(); i++) {
            bytes += Bundle.roomFor(records.get(i));
            if (bytes >= BUNDLE_BYTES || i == records.size() - 1) {
                bundles.add(bundle(records.subList(first, i + 1), bytes));
                first = i + 1;
                bytes = 0;
            }
        }
        return bundles;
    }

    private static ConsumerRecord<byte[], byte[]> bundle(List<ConsumerRecord<byte[], byte[]>> records, int bytes) {
        ByteWriter value = new ByteWriter(bytes);
        records.forEach(record -> Bundle.append(record, value));
        ConsumerRecord<byte[], byte[]> first = records.get(0);
        return new ConsumerRecord<>(
                first.topic(),
                first.partition(),
                first.offset(),
                first.timestamp(),
                first.timestampType(),
                ConsumerRecord.NULL_SIZE,
                value.size(),
                null,
                value.array(),
                new RecordHeaders(),
                first.leaderEpoch());
    }
}
