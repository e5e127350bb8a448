package peers;

import static peers.Rules.BUYER_WINDOW;
import static peers.Rules.DAY;
import static peers.Rules.SESSION_GAP;
import static peers.Rules.floor;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * All state of one user in one byte array: the newest session and its order ids. Sessions and distinct buyers
 * are counted as changes, so they need no timers. Callers drop orders behind the watermark, which is shorter than
 * the session gap; that is also why ids from before a gap can be forgotten.
 */
public final class UserRecord {
    private static final int START = 0;
    private static final int END = 8;
    private static final int PREVIOUS_END = 16;
    private static final int USED = 24;
    private static final int IDS = 28;
    private static final long NEVER = Long.MIN_VALUE / 2;

    private UserRecord() {}

    /** Counts the order into the pane and returns the user's record, which starts as null. */
    public static byte[] apply(byte[] record, Order order, Pane pane) {
        if (record == null) {
            record = ByteBuffer.allocate(64)
                    .putLong(NEVER)
                    .putLong(NEVER)
                    .putLong(NEVER)
                    .putInt(IDS)
                    .array();
        }
        byte[] id = order.id.getBytes(StandardCharsets.UTF_8);
        if (id.length > Byte.MAX_VALUE) {
            throw new IllegalArgumentException("order id too long: " + order.id);
        }
        ByteBuffer header = ByteBuffer.wrap(record);
        int used = order.time - header.getLong(END) > SESSION_GAP ? IDS : header.getInt(USED);
        for (int at = IDS; at < used; at += 1 + record[at]) {
            if (Arrays.equals(record, at + 1, at + 1 + record[at], id, 0, id.length)) {
                pane.duplicates++;
                return record;
            }
        }
        if (used + 1 + id.length > record.length) {
            record = Arrays.copyOf(record, 2 * used + id.length);
        }
        record[used] = (byte) id.length;
        System.arraycopy(id, 0, record, used + 1, id.length);
        pane.sale(order.category, order.product, order.cents, 1);
        visit(ByteBuffer.wrap(record).putInt(USED, used + 1 + id.length), order.time, pane);
        return record;
    }

    private static void visit(ByteBuffer record, long time, Pane pane) {
        long start = record.getLong(START);
        long end = record.getLong(END);
        long previousEnd = record.getLong(PREVIOUS_END);
        pane.sessionOrders++;
        // A session has an order in every window it touches, because no window is shorter than the gap.
        if (isNew(time, BUYER_WINDOW, start, end, previousEnd)) {
            pane.newWindowBuyers++;
        }
        if (isNew(time, DAY, start, end, previousEnd)) {
            pane.newDayBuyers++;
        }
        if (time - end > SESSION_GAP) {
            pane.sessions++;
            record.putLong(PREVIOUS_END, end).putLong(START, time).putLong(END, time);
        } else if (time > end) {
            pane.sessionMillis += time - end;
            record.putLong(END, time);
        } else if (time < start) {
            boolean bridges = time - previousEnd <= SESSION_GAP;
            long newStart = bridges ? previousEnd : time;
            pane.sessions -= bridges ? 1 : 0;
            pane.sessionMillis += start - newStart;
            record.putLong(START, newStart);
        }
    }

    private static boolean isNew(long time, long size, long start, long end, long previousEnd) {
        long from = floor(time, size);
        return previousEnd < from && (end < from || start >= from + size);
    }
}
