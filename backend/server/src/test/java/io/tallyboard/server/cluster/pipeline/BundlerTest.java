package io.tallyboard.server.cluster.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BundlerTest {
    private static final TopicPartition PARTITION = new TopicPartition("orders", 0);

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void bundlesHoldEveryRecordInOrderAndStartAtTheirOwnOffset(long seed) {
        List<ConsumerRecord<byte[], byte[]>> records = randomRecords(new Random(seed));
        Map<TopicPartition, OffsetAndMetadata> next = Map.of(PARTITION, new OffsetAndMetadata(1_000_000));

        ConsumerRecords<byte[], byte[]> bundled =
                new Bundler().onConsume(new ConsumerRecords<>(Map.of(PARTITION, records), next));

        assertThat(bundled.nextOffsets()).isEqualTo(next);
        assertThat(bundled.count()).isBetween(2, 10);
        Iterator<ConsumerRecord<byte[], byte[]>> expected = records.iterator();
        for (ConsumerRecord<byte[], byte[]> record : bundled) {
            Bundle bundle = new Bundle(record.value());
            for (boolean first = true; bundle.next(); first = false) {
                ConsumerRecord<byte[], byte[]> original = expected.next();
                assertThat(bundle.offset() == record.offset()).isEqualTo(first);
                assertThat(bundle.offset()).isEqualTo(original.offset());
                assertThat(bundle.timestamp()).isEqualTo(original.timestamp());
                assertThat(Arrays.copyOfRange(bundle.bytes(), bundle.start(), bundle.end()))
                        .isEqualTo(original.value() == null ? new byte[0] : original.value());
            }
        }
        assertThat(expected).isExhausted();
    }

    private static List<ConsumerRecord<byte[], byte[]>> randomRecords(Random random) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        long offset = 0;
        for (int i = 0; i < 3_000; i++) {
            byte[] value = new byte[random.nextInt(4_000)];
            random.nextBytes(value);
            offset += 1 + random.nextInt(3);
            records.add(Records.record(offset, random.nextInt(1_000), random.nextInt(20) == 0 ? null : value));
        }
        return records;
    }
}
