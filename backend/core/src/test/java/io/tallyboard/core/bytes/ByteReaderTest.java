package io.tallyboard.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteReaderTest {
    @Test
    void readsBackNumbersOfEveryLengthUpToTheLastByte() {
        for (int seed = 0; seed < 2_000; seed++) {
            Random random = new Random(seed);
            long[] numbers =
                    random.longs(5).map(number -> number >>> random.nextInt(64)).toArray();
            ByteWriter out = new ByteWriter();
            for (long number : numbers) {
                out.writeVarLong(number);
            }

            ByteReader in = new ByteReader(out.toArray());

            for (long number : numbers) {
                assertThat(in.readVarLong()).as("seed %d", seed).isEqualTo(number);
            }
            assertThat(in.hasMore()).isFalse();
        }
    }
}
