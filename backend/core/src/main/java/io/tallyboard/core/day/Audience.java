package io.tallyboard.core.day;

import static io.tallyboard.core.bytes.Lookups.BLOCK;
import static io.tallyboard.core.day.Timelines.NONE;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.bytes.Lookups;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.Sessions;
import java.util.Arrays;

/**
 * A day's buyers, visitors and sessions, exact at every minute and in any order of arrival.
 *
 * <p>Each user's events are kept in order, as <em>marks</em>. What an event adds to its minute depends only on the mark
 * before it, so putting one in or taking one out changes two such links at most.
 */
final class Audience {
    private static final long SESSION_GAP_MILLIS = 5 * Minutes.MILLIS;

    private final long origin;
    private final Panes<MinutePane> minutes;
    private final Dictionary users = new Dictionary();
    private final Timelines timelines = new Timelines();
    /** Each user's earliest order mark; zero, which is no order's mark, for none. */
    private int[] firstOrders = new int[8];

    private final Lookups waiting = new Lookups();
    private final int[] marks = new int[BLOCK];
    private final boolean[] retracted = new boolean[BLOCK];

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads that only warm the cache.
    private long prefetched;

    Audience(long dayStart, Panes<MinutePane> minutes) {
        this.origin = Minutes.startOf(dayStart);
        this.minutes = minutes;
    }

    /** Takes an order or activity that has a user. Call {@link #flush} before moving on to another batch. */
    void add(EventView event) {
        int place = waiting.add(event.bytes(), event.userStart(), event.userEnd());
        // A mark is the millisecond of the day, and in its lowest bit whether the event is an order.
        marks[place] = (int) (event.time() - origin) * 2 + (event.type() == EventType.ORDER ? 1 : 0);
        retracted[place] = event.isRetraction();
        if (waiting.size() == BLOCK) {
            flush();
        }
    }

    void flush() {
        int count = waiting.size();
        int[] userIds = waiting.resolve(users);
        ensureUsers();
        prefetch(userIds, count);
        for (int i = 0; i < count; i++) {
            if (retracted[i]) {
                remove(userIds[i], marks[i]);
            } else {
                insert(userIds[i], marks[i]);
            }
        }
    }

    boolean holds(byte[] bytes, int start, int end) {
        return users.holds(bytes, start, end);
    }

    long footprint() {
        return Footprint.ofUsers(users.size(), users.textBytes());
    }

    long heapBytes() {
        return users.heapBytes() + timelines.heapBytes() + (firstOrders.length + 6L * BLOCK) * Integer.BYTES;
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter((int) Math.min(heapBytes() / 3, Integer.MAX_VALUE / 2));
        int[] block = new int[BLOCK];
        for (int user = 0; user < users.size(); user++) {
            if (user % BLOCK == 0) {
                int first = user;
                Arrays.setAll(block, place -> first + place);
                timelines.prefetch(block, Math.min(BLOCK, users.size() - first));
            }
            out.writeText(users.bytes(), users.start(user), users.end(user));
            timelines.writeTo(out, user);
        }
        return out.toArray();
    }

    /** Restores the users alone: what they added to the minutes was saved with those. */
    void readFrom(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        while (in.hasMore()) {
            int user = users.idOf(bytes, in.skipText(), in.position());
            ensureUsers();
            timelines.readFrom(in, user);
            firstOrders[user] = firstOrderFrom(user, 0);
        }
    }

    private void prefetch(int[] userIds, int count) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
            sum += firstOrders[userIds[i]];
        }
        prefetched = sum;
        timelines.prefetch(userIds, count);
    }

    private void insert(int user, int mark) {
        int index = timelines.insert(user, mark);
        splice(timelines.get(user, index - 1), mark, timelines.get(user, index + 1), 1);
        if (isOrder(mark) && (firstOrders[user] == 0 || mark < firstOrders[user])) {
            moveFirstOrder(user, mark);
        }
    }

    private void remove(int user, int mark) {
        int index = timelines.remove(user, mark);
        splice(timelines.get(user, index - 1), mark, timelines.get(user, index), -1);
        if (isOrder(mark) && mark == firstOrders[user]) {
            // An equal mark may lie just before the one removed.
            moveFirstOrder(user, firstOrderFrom(user, Math.max(0, index - 1)));
        }
    }

    /** Books {@code mark} coming between two others, or with a sign of -1 leaving. */
    private void splice(int before, int mark, int after, int sign) {
        link(before, mark, sign);
        if (after != NONE) {
            link(before, after, -sign);
            link(mark, after, sign);
        }
    }

    /** Books what an event adds to its minute, given the same user's event before it. */
    private void link(int before, int mark, int sign) {
        MinutePane minute = minuteOf(mark);
        minute.sessionEvents += sign;
        if (before == NONE) {
            minute.visitors += sign;
            minute.sessions += sign;
            minute.eventsByAbsence[MinutePane.PRESENCE_MINUTES] += sign;
            return;
        }
        if (Sessions.continues(millisOf(before) + SESSION_GAP_MILLIS, millisOf(mark))) {
            minute.sessionMillis += sign * (millisOf(mark) - millisOf(before));
        } else {
            minute.sessions += sign;
        }
        long absence = millisOf(mark) / Minutes.MILLIS - millisOf(before) / Minutes.MILLIS;
        minute.eventsByAbsence[(int) Math.min(absence, MinutePane.PRESENCE_MINUTES)] += sign;
    }

    private void moveFirstOrder(int user, int mark) {
        if (firstOrders[user] != 0) {
            minuteOf(firstOrders[user]).buyers--;
        }
        if (mark != 0) {
            minuteOf(mark).buyers++;
        }
        firstOrders[user] = mark;
    }

    private int firstOrderFrom(int user, int start) {
        for (int index = start; index < timelines.size(user); index++) {
            if (isOrder(timelines.get(user, index))) {
                return timelines.get(user, index);
            }
        }
        return 0;
    }

    private void ensureUsers() {
        timelines.ensureUsers(users.size());
        if (users.size() > firstOrders.length) {
            firstOrders = Arrays.copyOf(firstOrders, Math.max(users.size(), firstOrders.length * 2));
        }
    }

    private MinutePane minuteOf(int mark) {
        return minutes.at(origin + millisOf(mark));
    }

    private static long millisOf(int mark) {
        return mark >> 1;
    }

    private static boolean isOrder(int mark) {
        return (mark & 1) == 1;
    }
}
