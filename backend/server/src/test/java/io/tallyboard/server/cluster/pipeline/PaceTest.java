package io.tallyboard.server.cluster.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PaceTest {
    private final Pace pace = new Pace();

    @Test
    void aQuietThreadCommitsAtOnceAndAnIdleOneNever() {
        pace.took(100, 0);

        assertThat(pace.claimCommit(0)).isTrue();
        assertThat(pace.claimCommit(60_000)).isFalse();
    }

    @Test
    void aBusyThreadCommitsTenTimesASecond() {
        int commits = 0;
        for (long now = 0; now < 1_000; now += 10) {
            pace.took(100, now);
            commits += pace.claimCommit(now) ? 1 : 0;
        }

        assertThat(commits).isEqualTo(10);
    }

    @Test
    void aThreadThatIsBehindWaitsUntilItHasCaughtUp() {
        for (long now = 0; now <= 5_000; now += 50) {
            pace.took(1 << 20, now);
            assertThat(pace.claimCommit(now + 40)).isFalse();
        }

        assertThat(pace.claimCommit(5_200)).isTrue();
    }
}
