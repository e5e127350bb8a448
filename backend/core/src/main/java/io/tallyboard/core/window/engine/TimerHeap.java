package io.tallyboard.core.window.engine;

import java.util.Arrays;

/** Sessions by time, in a heap that compares times without touching the sessions. */
final class TimerHeap {
    /** Four children lie in one cache line, and make the heap half as deep as two. */
    private static final int CHILDREN = 4;

    private long[] times = new long[16];
    private Session[] sessions = new Session[16];
    private int size;

    long earliest() {
        return size == 0 ? Long.MAX_VALUE : times[0];
    }

    void add(long time, Session session) {
        if (size == times.length) {
            times = Arrays.copyOf(times, size * 2);
            sessions = Arrays.copyOf(sessions, size * 2);
        }
        int at = size++;
        while (at > 0 && times[(at - 1) / CHILDREN] > time) {
            at = moveInto(at, (at - 1) / CHILDREN);
        }
        times[at] = time;
        sessions[at] = session;
    }

    Session removeEarliest() {
        Session earliest = sessions[0];
        int last = --size;
        int at = 0;
        for (int child = earliestChild(at); child > 0 && times[child] < times[last]; child = earliestChild(at)) {
            at = moveInto(at, child);
        }
        moveInto(at, last);
        Arrays.fill(sessions, last, last + 1, null);
        return earliest;
    }

    /** Returns the place that is left free. */
    private int moveInto(int free, int from) {
        times[free] = times[from];
        sessions[free] = sessions[from];
        return from;
    }

    /** 0 if there is none. */
    private int earliestChild(int parent) {
        int first = parent * CHILDREN + 1;
        if (first >= size) {
            return 0;
        }
        int earliest = first;
        for (int child = first + 1; child < Math.min(first + CHILDREN, size); child++) {
            if (times[child] < times[earliest]) {
                earliest = child;
            }
        }
        return earliest;
    }
}
