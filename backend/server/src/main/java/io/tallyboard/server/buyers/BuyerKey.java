package io.tallyboard.server.buyers;

import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.server.node.Settings;
import jakarta.inject.Singleton;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Objects;
import java.util.SortedMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The key of buyers' pseudonyms. It is made on first use and kept in the settings, so that it is the same on every node
 * and in every backup, whatever happens to the tokens.
 *
 * <p>Two nodes may make one at once. All nodes see settings change in the same order, so the first that they see holds,
 * and the other node takes its own back.
 */
@Singleton
public class BuyerKey {
    private static final String PROPOSALS = "buyer-key/";
    private static final int KEY_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Settings settings;
    private volatile @Nullable String key;

    BuyerKey(Settings settings) {
        this.settings = settings;
        settings.watch(PROPOSALS, this::adoptFirst);
    }

    /** For one thread. The first call ever blocks until the key is durable. */
    public Pseudonyms pseudonyms() {
        if (key == null) {
            propose();
        }
        return new Pseudonyms(Base64.getDecoder().decode(Objects.requireNonNull(key)));
    }

    private synchronized void propose() {
        if (key != null) {
            return;
        }
        byte[] random = new byte[KEY_BYTES];
        RANDOM.nextBytes(random);
        String proposed = Base64.getEncoder().encodeToString(random);
        String name = PROPOSALS + UUID.randomUUID();
        settings.put(name, proposed);
        if (!proposed.equals(key)) {
            settings.delete(name);
        }
    }

    private void adoptFirst() {
        SortedMap<String, String> proposals = settings.list(PROPOSALS);
        if (key == null && !proposals.isEmpty()) {
            key = proposals.get(proposals.firstKey());
        }
    }
}
