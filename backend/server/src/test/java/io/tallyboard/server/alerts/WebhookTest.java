package io.tallyboard.server.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tallyboard.core.alert.Alert;
import io.tallyboard.server.node.Settings;
import io.tallyboard.server.node.SettingsCache;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class WebhookTest {
    private static final Alert STOP = new Alert("stopped-1", Alert.Kind.STOPPED, Instant.EPOCH, 0, 1200, 2);
    private static final Webhook.Patience THREE_QUICK_TRIES =
            new Webhook.Patience(Duration.ofSeconds(3), Collections.nCopies(3, Duration.ZERO));

    private final Settings settings = new SettingsCache() {
        @Override
        public void put(String key, String value) {
            seen(key, value);
        }

        @Override
        public void delete(String key) {
            seen(key, null);
        }
    };

    @Test
    void silenceAndServerErrorsAreRetried() throws IOException {
        try (Receiver receiver = new Receiver(Receiver.SILENCE, 503)) {
            deliverTo(receiver);

            assertThat(receiver.messages).hasSize(3).containsOnly(receiver.messages.get(0));
            assertThat(receiver.messages.get(0).path("text").asText())
                    .isEqualTo(
                            "Tallyboard: orders have stopped. 0 in the last 2 min, where about 1,200 were expected.");
        }
    }

    @Test
    void retriesAreBounded() throws IOException {
        try (Receiver receiver = new Receiver(500, 500, 500, 500)) {
            deliverTo(receiver);

            assertThat(receiver.messages).hasSize(3);
        }
    }

    @Test
    void aRedirectIsNeitherFollowedNorRetried() throws IOException {
        try (Receiver receiver = new Receiver(307)) {
            deliverTo(receiver);

            assertThat(receiver.messages).hasSize(1);
        }
    }

    @Test
    void onlyTheLeaderSendsAndTheNextLeaderDoesNotRepeatIt() throws IOException {
        try (Receiver receiver = new Receiver()) {
            settings.put(Webhook.URL_KEY, receiver.url());
            try (Webhook follower = new Webhook(settings, () -> false, THREE_QUICK_TRIES)) {
                follower.announce(STOP);
            }
            assertThat(receiver.messages).isEmpty();

            deliverTo(receiver);
            deliverTo(receiver);
            assertThat(receiver.messages).hasSize(1);
        }
    }

    private void deliverTo(Receiver receiver) {
        settings.put(Webhook.URL_KEY, receiver.url());
        try (Webhook webhook = new Webhook(settings, () -> true, THREE_QUICK_TRIES)) {
            webhook.announce(STOP);
            webhook.announce(STOP);
            await().atMost(Duration.ofMinutes(1)).until(() -> STOP.id().equals(settings.get(Webhook.ANNOUNCED_KEY)));
        }
    }
}
