package io.tallyboard.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.store.MemoryStore;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PositionsTest {
    @Test
    void everyEntryIsFoundHoweverLittleRoomTheFiltersHave() {
        long seed = System.nanoTime();
        System.out.println("PositionsTest seed " + seed);
        Random random = new Random(seed);
        for (long filterBytes : new long[] {0, 3_000, 20_000, 1 << 20}) {
            MemoryStore store = new MemoryStore();
            int runLength = 1 + random.nextInt(6_000);
            long[] fingerprints =
                    random.longs(runLength * 5L).map(Entries::fingerprint).toArray();
            // The last slots of the table, whose entries are pushed round to its first.
            for (int i = 0; i < fingerprints.length; i += 100) {
                fingerprints[i] |= 0xFFFFL << 48;
            }
            Positions written = new Positions(store, runLength, filterBytes);
            for (int position = 0; position < fingerprints.length; position++) {
                written.add(fingerprints[position], position);
                written.sealIfDue(position + 1, new DayVolumes(1));
            }
            Positions loaded = new Positions(store, runLength, filterBytes);

            assertThat(loaded.load(new DayVolumes(1), fingerprints.length)).isEqualTo(fingerprints.length);
            for (int position = 0; position < fingerprints.length; position++) {
                assertThat(written.find(fingerprints[position], true).toLongArray())
                        .containsOnlyOnce(position);
                assertThat(loaded.find(fingerprints[position], true).toLongArray())
                        .containsOnlyOnce(position);
            }
        }
    }

    @Test
    void aFilterOfSeveralPartsComesBackWholeAndHalvesItsMemory() {
        long[] fingerprints =
                new Random(1).longs(300_000).map(Entries::fingerprint).toArray();
        BloomFilter written = BloomFilter.forEntries(fingerprints.length);
        for (long fingerprint : fingerprints) {
            written.add(fingerprint);
        }
        byte[][] parts = new byte[3][];
        written.writeTo((bytes, part) -> parts[part] = bytes);
        BloomFilter read = BloomFilter.read(fingerprints.length, part -> parts[part]);

        read.halve();

        assertThat(read.heapBytes()).isEqualTo(369_248);
        long[] bits = new long[BloomFilter.BLOCK_WORDS];
        for (long fingerprint : fingerprints) {
            Arrays.setAll(bits, word -> BloomFilter.bitsOf(fingerprint, word));
            assertThat(read.mightHold(fingerprint, bits, 0)).isTrue();
        }
    }
}
