package io.tallyboard.server.cluster.broker;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PartitionWatchTest {
    private final PartitionWatch watch = new PartitionWatch();

    @Test
    void aRecordThatNobodyTakesGrowsOlder() {
        assertThat(watch.backlog(1, 1_000)).isEqualTo(new Backlog(1, 0));
        assertThat(watch.backlog(1, 31_000)).isEqualTo(new Backlog(1, 30_000));

        watch.advanceTo(1);

        assertThat(watch.backlog(1, 32_000)).isEqualTo(Backlog.NONE);
    }

    @Test
    void aBusyPartitionThatKeepsUpIsNeverOld() {
        for (int second = 1; second <= 100; second++) {
            watch.advanceTo(second * 1_000L - 50);
            assertThat(watch.backlog(second * 1_000L, second * 1_000L)).isEqualTo(new Backlog(50, 0));
        }
    }

    @Test
    void aSlowPartitionIsAsOldAsItsOldestUnreadRecord() {
        watch.backlog(100, 1_000);
        watch.backlog(200, 2_000);
        watch.backlog(300, 3_000);

        watch.advanceTo(150);

        assertThat(watch.backlog(400, 4_000)).isEqualTo(new Backlog(250, 2_000));
    }
}
