package io.tallyboard.core.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A movable view of one packed event. It allocates nothing, and gives texts as ranges of {@link #bytes()}, which are
 * empty where the text is absent. What it shows changes with the next {@link #moveTo}.
 */
public final class EventView {
    /** Lower than every version that can be sent. */
    public static final long NO_VERSION = Long.MIN_VALUE;

    private static final long TYPE_STEP = 0x9E3779B97F4A7C15L;
    private static final EventType[] TYPES = EventType.values();
    private static final Source[] SOURCES = Source.values();

    private byte[] bytes = new byte[0];
    private final ByteReader reader = new ByteReader(bytes);
    private final LineView lines = new LineView();
    private final AttributeView attributes = new AttributeView();

    private int start;
    private int flags;
    // The ids are located when first asked for: many passes over a batch need only the fixed header.
    private boolean located;
    private int orderIdStart;
    private int orderIdEnd;
    private int eventIdStart;
    private int eventIdEnd;
    private int userStart;
    private int userEnd;

    public EventView moveTo(Batch batch, int row) {
        return moveTo(batch.bytes(), batch.startOf(row));
    }

    /** Moves to an event that {@link #writeTo} wrote. */
    public EventView moveTo(byte[] packed, int at) {
        bytes = packed;
        start = at;
        flags = bytes[start + Row.FLAGS_AT];
        located = false;
        return this;
    }

    public EventType type() {
        return TYPES[flags & Row.TYPE_MASK];
    }

    public Source source() {
        return SOURCES[(flags & Row.SOURCE_MASK) >> Row.SOURCE_SHIFT];
    }

    /** A retraction is a copy of an earlier event that an edit took back. Only the log holds them. */
    public boolean isRetraction() {
        return (flags & Row.RETRACTION) != 0;
    }

    /** Whether it replaced an earlier version of itself. Only the log knows. */
    public boolean isEdit() {
        return (flags & Row.EDIT) != 0;
    }

    /** What this row does to a count: 1, or -1 for a retraction. */
    public int sign() {
        return isRetraction() ? -1 : 1;
    }

    public boolean wasTimedNow() {
        return (flags & Row.TIMED_NOW) != 0;
    }

    public long time() {
        return Bytes.getLong(bytes, start + Row.TIME_AT);
    }

    public long receivedAt() {
        return Bytes.getLong(bytes, start + Row.RECEIVED_AT);
    }

    /** Whether it arrived after its minute had settled. Imported events never do. */
    public boolean cameAfterSettling() {
        return receivedAt() >= Minutes.settlesAt(time()) && source() != Source.IMPORT;
    }

    /** An edit is not late, however old its event: shops send one each time an order is packed or shipped. */
    public boolean isLate() {
        return (flags & (Row.EDIT | Row.RETRACTION)) == 0 && cameAfterSettling();
    }

    public long version() {
        return hasVersion() ? Bytes.getLong(bytes, start + Row.VERSION_AT) : NO_VERSION;
    }

    public byte[] bytes() {
        return bytes;
    }

    /** How much room the packed event takes. */
    public int sizeInBytes() {
        return end() - start;
    }

    public void writeTo(ByteWriter out) {
        out.writeBytes(bytes, start, end());
    }

    public int orderIdStart() {
        locate();
        return orderIdStart;
    }

    public int orderIdEnd() {
        locate();
        return orderIdEnd;
    }

    public int eventIdStart() {
        locate();
        return eventIdStart;
    }

    public int eventIdEnd() {
        locate();
        return eventIdEnd;
    }

    public int userStart() {
        locate();
        return userStart;
    }

    public int userEnd() {
        locate();
        return userEnd;
    }

    public boolean hasUser() {
        return userEnd() > userStart;
    }

    public @Nullable String orderId() {
        return text(bytes, orderIdStart(), orderIdEnd);
    }

    public @Nullable String eventId() {
        return text(bytes, eventIdStart(), eventIdEnd);
    }

    public @Nullable String userId() {
        return text(bytes, userStart(), userEnd);
    }

    /** This view's own line cursor, put before the first line. */
    public LineView lines() {
        return lines.moveTo(bytes, userEnd());
    }

    /** This view's own attribute cursor, put before the first attribute. It leaves {@link #lines} undisturbed. */
    public AttributeView attributes() {
        return attributes.moveTo(bytes, userEnd());
    }

    /** The sum of the lines. It moves the line cursor. */
    public long amount() {
        long sum = 0;
        for (LineView line = lines(); line.next(); ) {
            sum += line.amount();
        }
        return sum;
    }

    /**
     * A hash of the identity. A refund's leaves out its event id, so that all refunds of one order are found together.
     */
    public long identityHash() {
        return orderHash() + (flags & Row.TYPE_MASK) * TYPE_STEP;
    }

    /** The {@link #identityHash} of the order that this event is or refunds. An activity goes by its own ids. */
    public long orderHash() {
        int end = type() == EventType.ACTIVITY ? eventIdEnd() : orderIdEnd();
        return Bytes.hash(bytes, idsStart(), end);
    }

    /** The {@link #identityHash} of that order's refunds. */
    @SuppressWarnings("EnumOrdinal") // The ordinal is the stored form.
    public long refundsHash() {
        return orderHash() + EventType.REFUND.ordinal() * TYPE_STEP;
    }

    public boolean hasIdentityOf(EventView other) {
        return type() == other.type()
                && Arrays.equals(bytes, idsStart(), eventIdEnd(), other.bytes, other.idsStart(), other.eventIdEnd());
    }

    public boolean hasOrderIdOf(EventView other) {
        return Arrays.equals(bytes, idsStart(), orderIdEnd(), other.bytes, other.idsStart(), other.orderIdEnd());
    }

    public boolean hasUserOf(EventView other) {
        return Arrays.equals(bytes, userStart(), userEnd(), other.bytes, other.userStart(), other.userEnd());
    }

    /** Whether both have the same lines, in whatever order. */
    public boolean hasLinesOf(EventView other) {
        int end = lines().skipAll();
        int otherEnd = other.lines().skipAll();
        return Arrays.equals(bytes, userEnd, end, other.bytes, other.userEnd, otherEnd)
                || countLines().equals(other.countLines());
    }

    /** Bytes that are equal for an event and its retraction, and for no other row of the log. */
    public byte[] revisionKey() {
        ByteWriter key = new ByteWriter();
        key.writeByte(flags & Row.TYPE_MASK);
        key.writeLong(version());
        key.writeBytes(bytes, idsStart(), eventIdEnd());
        return key.toArray();
    }

    public Event toEvent() {
        Long version = hasVersion() ? version() : null;
        return new Event(
                type(),
                orderId(),
                eventId(),
                time(),
                userId(),
                version,
                listLines(),
                attributes().toMap());
    }

    int start() {
        return start;
    }

    int end() {
        return start + Bytes.getInt(bytes, start);
    }

    int flags() {
        return flags;
    }

    static @Nullable String text(byte[] bytes, int from, int to) {
        return from == to ? null : new String(bytes, from, to - from, UTF_8);
    }

    private List<Event.Line> listLines() {
        List<Event.Line> all = new ArrayList<>();
        for (LineView line = lines(); line.next(); ) {
            all.add(new Event.Line(line.category(), line.product(), line.quantity(), line.amount()));
        }
        return all;
    }

    private Map<Event.Line, Long> countLines() {
        return listLines().stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    private boolean hasVersion() {
        return (flags & Row.HAS_VERSION) != 0;
    }

    private int idsStart() {
        return start + Row.VERSION_AT + (hasVersion() ? Long.BYTES : 0);
    }

    private void locate() {
        if (!located) {
            reader.moveTo(bytes, idsStart());
            orderIdStart = reader.skipText();
            orderIdEnd = reader.position();
            eventIdStart = reader.skipText();
            eventIdEnd = reader.position();
            userStart = reader.skipText();
            userEnd = reader.position();
            located = true;
        }
    }
}
