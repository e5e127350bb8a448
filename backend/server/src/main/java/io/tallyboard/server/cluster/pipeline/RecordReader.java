package io.tallyboard.server.cluster.pipeline;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.json.MalformedBody;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns a bundle of the input topic's records into as few submissions as it can. A submission ends with the minute of
 * receipt, under which its duplicates are counted, and at a refusal, so that all its refusals are of its last record.
 */
final class RecordReader {
    private final Bundle record;
    private final EventRules rules;
    private final long now;
    private final ObjLongConsumer<Submission> consumer;

    private @Nullable BodyReader reader;
    private @Nullable Submission pending;
    private long lastOffset;

    /** The consumer gets each submission with the offset of its last record. */
    RecordReader(Bundle record, EventRules rules, long now, ObjLongConsumer<Submission> consumer) {
        this.record = record;
        this.rules = rules;
        this.now = now;
        this.consumer = consumer;
    }

    void readAll() {
        while (record.next()) {
            long receivedAt = receivedAt();
            if (pending != null && Minutes.startOf(pending.receivedAt()) != Minutes.startOf(receivedAt)) {
                finish();
            }
            read(receivedAt);
            lastOffset = record.offset();
            if (pending != null && pending.refusals().count() > 0) {
                finish();
            }
        }
        finish();
    }

    /** On a topic that keeps its producers' timestamps, a clock that is ahead must not let future events in. */
    private long receivedAt() {
        return record.timestamp() > 0 ? Math.min(record.timestamp(), now) : now;
    }

    private void read(long receivedAt) {
        try {
            if (isArray()) {
                readArray(receivedAt);
            } else {
                readLines(receivedAt);
            }
        } catch (MalformedBody malformed) {
            Submission refused = pending == null ? new Submission(receivedAt, 0) : pending;
            refused.refusals().add(new Refusal(1, null, "json", String.valueOf(malformed.getMessage())));
            pending = refused;
        }
    }

    /** Bytes past ASCII are negative, so a byte order mark is passed over with the white space. */
    private boolean isArray() {
        int at = record.start();
        while (at < record.end() && record.bytes()[at] <= ' ') {
            at++;
        }
        return at < record.end() && record.bytes()[at] == '[';
    }

    /** None of a broken array counts, so it is read apart from its neighbours. */
    private void readArray(long receivedAt) {
        finish();
        byte[] body = Arrays.copyOfRange(record.bytes(), record.start(), record.end());
        pending = new BodyReader(body, body.length, rules, Source.LIVE, receivedAt).readJson();
    }

    private void readLines(long receivedAt) {
        BodyReader lines = reader;
        if (lines == null) {
            finish();
            lines = BodyReader.ofMessages(record.bytes(), rules, Source.LIVE, receivedAt);
            reader = lines;
        }
        pending = lines.readNdjson(record.start(), record.end(), receivedAt);
    }

    private void finish() {
        if (pending != null) {
            consumer.accept(pending, lastOffset);
        }
        pending = null;
        reader = null;
    }
}
