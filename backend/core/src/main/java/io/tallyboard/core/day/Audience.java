package io.tallyboard.core.day;

import static io.tallyboard.core.bytes.Lookups.BLOCK;
import static io.tallyboard.core.day.Timeline.NONE;

import io.tallyboard.core.bytes.Lookups;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Panes;
import io.tallyboard.core.window.Sessions;
import java.util.function.Consumer;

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
    private final Takings takings;
    private final Timelines timelines = new Timelines();

    private final Lookups waiting = new Lookups();
    private final int[] marks = new int[BLOCK];
    private final boolean[] retracted = new boolean[BLOCK];

    Audience(long dayStart, Panes<MinutePane> minutes, Takings takings) {
        this.takings = takings;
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
        int[] hashes = waiting.hashes();
        timelines.prefetch(hashes, waiting.size());
        for (int i = 0; i < waiting.size(); i++) {
            Timeline user = timelines.of(waiting.bytes(), waiting.start(i), waiting.end(i), hashes[i]);
            if (retracted[i]) {
                remove(user, marks[i]);
            } else {
                insert(user, marks[i]);
            }
        }
        waiting.clear();
    }

    boolean holds(byte[] bytes, int start, int end) {
        return timelines.holds(bytes, start, end);
    }

    long footprint() {
        return Footprint.ofUsers(timelines.size(), timelines.idBytes());
    }

    long heapBytes() {
        return timelines.heapBytes() + 6L * BLOCK * Integer.BYTES;
    }

    void writeTo(Consumer<byte[]> parts) {
        timelines.writeTo(parts);
    }

    /** Restores some users alone: what they added to the minutes was saved with those. */
    void readFrom(byte[] part) {
        timelines.readFrom(part);
    }

    private void insert(Timeline user, int mark) {
        int index = user.insert(mark);
        splice(user.get(index - 1), mark, user.get(index + 1), 1);
        if (isOrder(mark) && (user.firstOrder() == 0 || mark < user.firstOrder())) {
            moveFirstOrder(user, mark);
        }
    }

    private void remove(Timeline user, int mark) {
        int index = user.remove(mark);
        splice(user.get(index - 1), mark, user.get(index), -1);
        if (isOrder(mark) && mark == user.firstOrder()) {
            moveFirstOrder(user, firstOrderFrom(user, index));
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

    private void moveFirstOrder(Timeline user, int mark) {
        if (user.firstOrder() != 0) {
            minuteOf(user.firstOrder()).buyers--;
            takings.addBuyers(-1);
        }
        if (mark != 0) {
            minuteOf(mark).buyers++;
            takings.addBuyers(1);
        }
        user.setFirstOrder(mark);
    }

    private static int firstOrderFrom(Timeline user, int start) {
        for (int index = start; index < user.size(); index++) {
            if (isOrder(user.get(index))) {
                return user.get(index);
            }
        }
        return 0;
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
