package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.bytes.ByteWriter;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** Kafka records made by hand. */
final class Records {
    private Records() {}

    static ConsumerRecord<byte[], byte[]> record(long offset, long timestamp, byte[] value) {
        return new ConsumerRecord<>(
                "orders",
                0,
                offset,
                timestamp,
                TimestampType.CREATE_TIME,
                -1,
                -1,
                null,
                value,
                new RecordHeaders(),
                Optional.empty());
    }

    static Bundle bundleOf(List<ConsumerRecord<byte[], byte[]>> records) {
        ByteWriter bytes = new ByteWriter();
        records.forEach(record -> Bundle.append(record, bytes));
        return new Bundle(bytes.toArray());
    }

    static Parcel parcelOf(byte[] value) {
        Bundle bundle = bundleOf(List.of(record(0, 0, value)));
        bundle.next();
        return Parcel.read(bundle);
    }
}
