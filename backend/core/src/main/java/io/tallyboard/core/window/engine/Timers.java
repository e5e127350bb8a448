package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Sessions by the watermark at which to look at them. Timers wait unsorted in slots of a few seconds, and only those of
 * the slots that the watermark has reached are kept in order. So that order fits the cache, however many sessions are open.
 */
final class Timers {
    private static final Grid SLOTS = new Grid.Fixed(4_000, 0);

    interface Alarm {
        void ring(Session session, long due);
    }

    private static final class Slot {
        final LongArrayList times = new LongArrayList(2);
        final List<Session> sessions = new ArrayList<>(2);
    }

    private final Alarm alarm;
    private final Consumer<List<Session>> dueSoon;
    private final Panes<Slot> waiting = new Panes<>(SLOTS, Slot::new);
    private final TimerHeap reached = new TimerHeap();

    /** Timers before this time are in the heap, and the others in slots. */
    private long reachedUntil = Long.MIN_VALUE;

    private long firstSlot = Long.MAX_VALUE;

    /** Tells {@code dueSoon} of each slot's sessions as the watermark reaches it. */
    Timers(Alarm alarm, Consumer<List<Session>> dueSoon) {
        this.alarm = alarm;
        this.dueSoon = dueSoon;
    }

    /** No timer goes off before this. */
    long earliest() {
        return Math.min(reached.earliest(), firstSlot);
    }

    void add(long time, Session session) {
        if (time < reachedUntil) {
            reached.add(time, session);
            return;
        }
        Slot slot = waiting.at(time);
        slot.times.add(time);
        slot.sessions.add(session);
        if (time < firstSlot) {
            firstSlot = SLOTS.startOf(time);
        }
    }

    /** Rings for each timer up to this time, earliest first, also for those that are added meanwhile. */
    void advance(long watermark) {
        for (long due = earliest(); due <= watermark; due = earliest()) {
            if (due == firstSlot) {
                reachFirstSlot();
            } else {
                alarm.ring(reached.removeEarliest(), due);
            }
        }
    }

    private void reachFirstSlot() {
        Slot slot = Objects.requireNonNull(waiting.remove(firstSlot));
        reachedUntil = SLOTS.endOf(firstSlot);
        firstSlot = waiting.all().isEmpty() ? Long.MAX_VALUE : waiting.all().firstLongKey();
        dueSoon.accept(slot.sessions);
        for (int i = 0; i < slot.times.size(); i++) {
            reached.add(slot.times.getLong(i), slot.sessions.get(i));
        }
    }
}
