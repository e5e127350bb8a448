package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Sha256;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An event being put together. Every way in (JSON, files, shops) fills one, so the rules for a valid event live here
 * alone. Setting a field and packing may throw {@link InvalidField}. One draft is reused: {@link #clear} it each time.
 */
public final class EventDraft {
    private static final long EARLIEST = Instant.parse("1900-01-01T00:00:00Z").toEpochMilli();
    private static final int DERIVED_ID_BYTES = 16;

    public final TextField orderId = new TextField("order_id", Limits.ID_LENGTH);
    public final TextField eventId = new TextField("event_id", Limits.ID_LENGTH);
    public final TextField userId = new TextField("user_id", Limits.ID_LENGTH);
    public final TextField currency = new TextField("currency", 10);
    public final BasketDraft basket = new BasketDraft();
    public final AttributesDraft attributes = new AttributesDraft();

    private final EventRules rules;
    private final Source source;

    private long receivedAt;
    private EventType type = EventType.ORDER;
    private boolean timed;
    private boolean timedNow;
    private long time;
    private long version = EventView.NO_VERSION;

    public EventDraft(EventRules rules, Source source, long receivedAt) {
        this.rules = rules;
        this.source = source;
        this.receivedAt = receivedAt;
    }

    public void clear() {
        orderId.clear();
        eventId.clear();
        userId.clear();
        currency.clear();
        basket.clear();
        attributes.clear();
        type = EventType.ORDER;
        timed = false;
        timedNow = false;
        version = EventView.NO_VERSION;
    }

    /** For the events that follow. {@link #clear} leaves it as it is. */
    public void setReceivedAt(long epochMillis) {
        receivedAt = epochMillis;
    }

    public void setType(EventType newType) {
        type = newType;
    }

    public void setTime(long epochMillis) {
        if (!rules.anyDate()) {
            checkPlausible(epochMillis);
        }
        time = epochMillis;
        timed = true;
    }

    public void setTimeToNow() {
        setTime(receivedAt);
        timedNow = true;
    }

    public void setVersion(long newVersion) {
        version = newVersion;
    }

    /** Replaces what the draft holds. */
    public void set(Event event) {
        clear();
        orderId.set(event.orderId());
        eventId.set(event.eventId());
        userId.set(event.userId());
        setType(event.type());
        setTime(event.time());
        Long sentVersion = event.version();
        setVersion(sentVersion == null ? EventView.NO_VERSION : sentVersion);
        for (Event.Line line : event.lines()) {
            LineDraft item = basket.addItem();
            item.category.set(line.category());
            item.product.set(line.product());
            item.quantity.setUnits(line.quantity());
            item.amount.setUnits(line.amount());
        }
        event.attributes().forEach(attributes::put);
    }

    /** Checks the event and adds it to the batch. If it is refused, the batch is as it was. */
    public void packInto(Batch batch) {
        checkRequiredFields();
        basket.checkInheritance();
        BigDecimal rate = null;
        if (type == EventType.ACTIVITY) {
            basket.settleWithoutMoney();
        } else {
            basket.settle();
            rate = rate();
        }
        // Before conversion, so that a retry keeps its identity when the rate has changed.
        settleEventId();
        if (rate != null) {
            basket.convert(rate);
        }
        writeRow(batch.beginRow());
        batch.endRow();
    }

    private void checkRequiredFields() {
        if (type != EventType.ACTIVITY && !orderId.isPresent()) {
            throw new InvalidField("order_id", "is required");
        }
        if (!timed) {
            throw new InvalidField("timestamp", "is required; send the event's time, or \"now\"");
        }
        if (type == EventType.ACTIVITY && !userId.isPresent()) {
            throw new InvalidField("user_id", "is required for an activity");
        }
        if (type == EventType.REFUND && timedNow && !eventId.isPresent()) {
            throw new InvalidField("event_id", "is required for a refund timed \"now\", or a retry would count twice");
        }
    }

    private void checkPlausible(long epochMillis) {
        if (epochMillis > receivedAt + Limits.FUTURE_MILLIS) {
            throw new InvalidField(
                    "timestamp",
                    "is in the future: %s is more than 5 minutes ahead of the server's clock, %s"
                            .formatted(Instant.ofEpochMilli(epochMillis), Instant.ofEpochMilli(receivedAt)));
        }
        if (epochMillis < EARLIEST) {
            throw new InvalidField("timestamp", "must not be before 1900, got " + Instant.ofEpochMilli(epochMillis));
        }
    }

    private @Nullable BigDecimal rate() {
        String code = currency.value();
        return code == null ? null : rules.rateOf(code);
    }

    private void settleEventId() {
        if (type == EventType.ORDER) {
            eventId.clear();
        } else if (!eventId.isPresent()) {
            eventId.set(timedNow ? UUID.randomUUID().toString() : idFromContent());
        }
    }

    private String idFromContent() {
        ByteWriter content = new ByteWriter();
        content.writeLong(time);
        writeContent(content);
        return Sha256.of(content.toArray()).substring(0, 2 * DERIVED_ID_BYTES);
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals are the stored form; both enums say so.
    private void writeRow(ByteWriter out) {
        boolean versioned = version != EventView.NO_VERSION;
        out.writeByte(type.ordinal()
                | (source.ordinal() << Row.SOURCE_SHIFT)
                | (versioned ? Row.HAS_VERSION : 0)
                | (timedNow ? Row.TIMED_NOW : 0));
        out.writeLong(time);
        out.writeLong(receivedAt);
        if (versioned) {
            out.writeLong(version);
        }
        orderId.writeTo(out);
        eventId.writeTo(out);
        writeContent(out);
    }

    private void writeContent(ByteWriter out) {
        userId.writeTo(out);
        basket.writeTo(out);
        attributes.writeTo(out);
    }
}
