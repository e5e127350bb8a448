package io.tallyboard.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.ByteReader;
import java.util.Optional;

/**
 * Reads a body that is a {@link Batch}'s bytes. It is what {@code import} sends: its events are packed already, and
 * writing and parsing them as JSON would cost more than storing them. Nothing in it is trusted. Each event goes through
 * a draft like any other, and takes its source and time of receipt from the server.
 */
public final class PackedBody {
    public static final String MEDIA_TYPE = "application/vnd.tallyboard.packed";

    private static final EventType[] TYPES = EventType.values();

    private final byte[] body;
    private final int length;
    private final ByteReader in;
    private final EventDraft draft;
    private final Submission submission;
    private int rowEnd;

    public PackedBody(byte[] body, int length, EventRules rules, Source source, long receivedAt) {
        this.body = body;
        this.length = length;
        this.in = new ByteReader(body);
        this.draft = new EventDraft(rules, source, receivedAt);
        this.submission = new Submission(receivedAt, length);
    }

    /** Numbers the events from 1. Empty if the bytes are not a batch at all. */
    public Optional<Submission> read() {
        try {
            for (int number = 1; rowEnd < length; number++) {
                int start = rowEnd;
                in.moveTo(body, start);
                int size = in.readInt();
                rowEnd = start + within(size, Row.VERSION_AT, length - start);
                readRow(number);
            }
            return Optional.of(submission);
        } catch (IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }

    private void readRow(int number) {
        draft.clear();
        try {
            int flags = in.readByte();
            long time = in.readLong();
            in.readLong(); // The sender's time of receipt.
            if ((flags & Row.HAS_VERSION) != 0) {
                draft.setVersion(in.readLong());
            }
            readText(draft.orderId);
            readText(draft.eventId);
            readText(draft.userId);
            draft.setType(TYPES[flags & Row.TYPE_MASK]);
            draft.setTime(time);
            readLines();
            readAttributes();
            within(in.position(), rowEnd, rowEnd);
            submission.add(draft, number);
        } catch (InvalidField invalid) {
            submission.refuse(draft, number, invalid);
        }
    }

    private void readLines() {
        for (int left = readLength(); left > 0; left--) {
            LineDraft line = draft.basket.addItem();
            readText(line.category);
            readText(line.product);
            line.quantity.setUnits(in.readVarLong());
            line.amount.setUnits(in.readVarLong());
        }
    }

    private void readAttributes() {
        for (int left = readLength(); left > 0; left--) {
            String name = readString();
            byte kind = in.readByte();
            String text = readString();
            switch (kind) {
                case Row.NUMBER -> draft.attributes.put(name, NumberField.parse(InvalidField.shorten(name), text));
                case Row.BOOLEAN -> draft.attributes.put(name, Boolean.valueOf(text));
                default -> draft.attributes.put(name, text);
            }
        }
    }

    private void readText(TextField field) {
        int size = readLength();
        field.set(body, in.position(), size);
        in.moveTo(body, in.position() + size);
    }

    private String readString() {
        int size = readLength();
        in.moveTo(body, in.position() + size);
        return new String(body, in.position() - size, size, UTF_8);
    }

    private int readLength() {
        int size = in.readVarInt();
        return within(size, 0, rowEnd - in.position());
    }

    private static int within(int value, int least, int most) {
        if (value < least || value > most) {
            throw new IndexOutOfBoundsException();
        }
        return value;
    }
}
