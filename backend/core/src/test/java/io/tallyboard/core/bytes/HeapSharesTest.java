package io.tallyboard.core.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HeapSharesTest {
    private static final long MB = 1L << 20;

    @Test
    void theLargestCatalogueCanBeReplacedWhileOrdersAndViewersGoOn() {
        for (long heap = 512 * MB; heap <= 16_384 * MB; heap += 64 * MB) {
            HeapShares shares = new HeapShares(heap);
            assertThat(shares.requests() - 3 * shares.catalogue())
                    .as("a heap of %d MB", heap / MB)
                    .isGreaterThan(40 * MB);
        }
    }
}
