package io.tallyboard.core.window.engine;

import io.tallyboard.core.window.Sessions;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.result.Row;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.LongConsumer;

/**
 * Sessions, by Flink's rules. An event is a window of its own, one gap long, that merges with every unexpired session it
 * touches. So it is late only if it has expired itself and touches none.
 */
final class SessionWindows implements Operator {
    private static final long NEVER_DUE = Long.MIN_VALUE;

    private final Definition definition;
    private final long latenessMillis;
    private final boolean hasFixedGap;
    private final Names names;
    private final Emitter emitter;
    private final SessionIndex sessions = new SessionIndex();

    /** A session that grows keeps its timer, and gets the next when that goes off: most events touch no timer. */
    private final Timers timers = new Timers(this::onTimer, this::prefetchDue);

    private long watermark = Engine.DAWN;
    private long longestMillis;

    @SuppressWarnings("UnusedVariable") // Written so that the compiler keeps the loads that only warm the cache.
    private long prefetched;

    SessionWindows(Definition definition, Names names, Emitter emitter) {
        this.definition = definition;
        this.latenessMillis = definition.timing().latenessMillis();
        this.hasFixedGap = definition.shape() instanceof Shape.Session shape && shape.gapField() == null;
        this.names = names;
        this.emitter = emitter;
    }

    @Override
    public Verdict add(Sample sample) {
        long end = sample.time + sample.gapMillis;
        longestMillis = Math.max(longestMillis, sample.gapMillis);
        Session session = sessions.floor(sample.key, end);
        boolean inside;
        if (session != null && Sessions.continues(session.end, sample.time)) {
            inside = session.start <= sample.time || growBackTo(session, sample.time);
            growTo(session, end);
        } else if (hasExpired(end)) {
            return Verdict.LATE;
        } else {
            inside = false;
            session = open(sample.key, sample.time, end);
        }
        session.add(sample);
        if (session.end - 1 <= watermark) {
            fire(session);
        }
        // A session that ended at this time or later may be gone, and with it the knowledge of whether there was one.
        return !inside && hasExpired(sample.time) ? Verdict.PARTLY_TAKEN : Verdict.TAKEN;
    }

    @Override
    public void advance(long newWatermark) {
        watermark = newWatermark;
        timers.advance(watermark);
    }

    /** Such a sample ends before any session that is still held can start. */
    @Override
    public long lateBefore() {
        return hasFixedGap && longestMillis > 0 ? watermark - latenessMillis - 2 * longestMillis : Long.MIN_VALUE;
    }

    @Override
    public long nextDue() {
        return Math.min(timers.earliest(), Engine.DUSK);
    }

    @Override
    public void peek(long from, long to, Emitter reader) {
        sessions.forEach(session -> {
            if (!session.fired && session.start >= from && session.start < to) {
                reader.emit(Row.Kind.OPEN, session.start, session.end, session.key, session);
            }
        });
    }

    @Override
    public void forEachUnfired(LongConsumer starts) {
        sessions.forEach(session -> {
            if (!session.fired) {
                starts.accept(session.start);
            }
        });
    }

    @Override
    public void countInto(Census census) {
        sessions.forEach(session -> session.countInto(census, session.key));
    }

    void forEachUnexpired(LongConsumer starts) {
        sessions.forEach(session -> starts.accept(session.start));
    }

    /** The length of the longest session or gap so far. */
    long longestMillis() {
        return longestMillis;
    }

    /** Fetches from memory, all at once, what the next events will likely need. */
    void prefetchKeys(IntUnaryOperator keyOfEvent, int events) {
        long sum = 0;
        for (int i = 0; i < events; i++) {
            sum += sessions.peek(keyOfEvent.applyAsInt(i));
        }
        prefetched = sum;
    }

    private Session open(int key, long start, long end) {
        Session session = new Session(definition, key, start, end);
        sessions.add(session);
        setTimer(session, end - 1);
        return session;
    }

    private void growTo(Session session, long end) {
        if (end > session.end) {
            withdraw(session);
            session.end = end;
        }
        longestMillis = Math.max(longestMillis, session.end - session.start);
    }

    /** Takes in the earlier sessions that this time touches. Returns whether it lay within one of them. */
    private boolean growBackTo(Session session, long time) {
        withdraw(session);
        sessions.remove(session);
        long start = session.start;
        Session earlier = sessions.floor(session.key, start);
        while (earlier != null && Sessions.continues(earlier.end, time)) {
            withdraw(earlier);
            sessions.remove(earlier);
            earlier.due = NEVER_DUE;
            session.merge(earlier);
            start = earlier.start;
            earlier = sessions.floor(session.key, start);
        }
        session.start = Math.min(start, time);
        sessions.add(session);
        return start <= time;
    }

    /** Its start or end is about to change, which makes it another window. */
    private void withdraw(Session session) {
        if (session.fired) {
            emitter.emit(Row.Kind.RETRACTED, session.start, session.end, session.key, session);
            session.fired = false;
            setTimer(session, session.end - 1);
        }
    }

    /** A session has left the cache by the time that it ends. Fetching many at once overlaps the trips to memory. */
    private void prefetchDue(List<Session> dueSoon) {
        long sum = 0;
        for (Session session : dueSoon) {
            sum += session.events() + session.due + session.key;
        }
        for (Session session : dueSoon) {
            // A stale timer's key may have been forgotten.
            sum += session.due == NEVER_DUE ? 0 : names.keys.end(session.key) + sessions.peek(session.key);
        }
        prefetched = sum;
    }

    private void onTimer(Session session, long due) {
        if (session.due != due) {
            return;
        }
        if (session.end - 1 > watermark) {
            setTimer(session, session.end - 1);
            return;
        }
        if (!session.fired) {
            fire(session);
        }
        if (hasExpired(session.end)) {
            sessions.remove(session);
            session.due = NEVER_DUE;
        } else {
            setTimer(session, session.end - 1 + latenessMillis);
        }
    }

    private void fire(Session session) {
        Row.Kind kind = session.fired ? Row.Kind.REVISED : Row.Kind.FIRED;
        emitter.emit(kind, session.start, session.end, session.key, session);
        session.fired = true;
    }

    private void setTimer(Session session, long due) {
        session.due = due;
        timers.add(due, session);
    }

    private boolean hasExpired(long end) {
        return end - 1 + latenessMillis <= watermark;
    }
}
