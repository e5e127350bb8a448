package io.tallyboard.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import javax.crypto.Mac;

/**
 * Keyed hashes that stand in for buyers' e-mail addresses. A pseudonym holds no {@code @}, so one that is exported and
 * imported again stays as it is. Not thread-safe.
 */
public final class Pseudonyms {
    private static final String PREFIX = "email:";
    private static final int HASH_BYTES = 16;

    private final Mac mac;

    public Pseudonyms(byte[] key) {
        mac = Hmac.with(key);
    }

    /** Whether the user id may be an e-mail address. Any with an {@code @} may: people mistype the rest. */
    public static boolean replaces(EventView event) {
        byte[] bytes = event.bytes();
        for (int at = event.userStart(), end = event.userEnd(); at < end; at++) {
            if (bytes[at] == '@') {
                return true;
            }
        }
        return false;
    }

    /** The same in any letter case. */
    public String of(String email) {
        String cleaned =
                Normalizer.normalize(email.strip(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
        return PREFIX + HexFormat.of().formatHex(mac.doFinal(cleaned.getBytes(UTF_8)), 0, HASH_BYTES);
    }

    /** A copy in which pseudonyms have taken the place of e-mail addresses. */
    public Submission applyTo(Submission submission) {
        Batch events = submission.events();
        Submission copy = new Submission(submission.receivedAt(), events.sizeInBytes());
        copy.refusals().addAll(submission.refusals());
        EventDraft draft = new EventDraft(EventRules.CHECKED_BEFORE, Source.of(submission), submission.receivedAt());
        EventView event = new EventView();
        for (int row = 0; row < events.size(); row++) {
            if (!replaces(event.moveTo(events, row))) {
                copy.add(event, submission.lineOf(row));
                continue;
            }
            draft.set(event.toEvent());
            draft.userId.set(of(Objects.requireNonNull(event.userId())));
            if (event.wasTimedNow()) {
                draft.setTimeToNow();
            }
            copy.add(draft, submission.lineOf(row));
        }
        return copy;
    }
}
