package io.tallyboard.server.shops;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SecretsTest {
    private static final String MADE_UP = "a,${b}[c]~ ,".repeat(4) + "de";

    @Test
    void commasPartSecrets() {
        assertThat(Secrets.readings("old, new,")).containsExactly("old", "new");
        assertThat(Secrets.readings(" , ")).isEmpty();
    }

    @Test
    void oneThatWooCommerceMadeUpIsNeverCutIntoScraps() {
        assertThat(Secrets.readings(MADE_UP)).containsExactly(MADE_UP);
        assertThat(Secrets.readings(MADE_UP + ",new")).containsExactly(MADE_UP, "new");
        assertThat(Secrets.readings("old," + MADE_UP)).containsExactly("old", MADE_UP);
        assertThat(Secrets.readings(MADE_UP + "," + MADE_UP)).containsOnly(MADE_UP);
    }
}
