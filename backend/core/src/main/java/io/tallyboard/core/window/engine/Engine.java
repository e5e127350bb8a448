package io.tallyboard.core.window.engine;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import io.tallyboard.core.window.result.Outgrown;
import io.tallyboard.core.window.result.Output;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * Runs one window definition: events and watermarks in, rows out. Evaluation, files, live windows and recounts differ
 * only in where they get the two from. One thread uses it. After it throws {@link Outgrown} or {@link
 * ArithmeticException} it is of no more use.
 */
public final class Engine {
    /** Before and after every event time, with room to add durations without overflow. */
    public static final long DAWN = -(1L << 55);

    public static final long DUSK = 1L << 55;

    private static final int LOOK_AHEAD_ROWS = 256;
    private static final int NOT_HASHED = 0;
    private static final long MIN_EVENTS_BETWEEN_CENSUSES = 50_000;

    /** About the most that one sample adds besides its texts: a new key, user and tally. */
    private static final int BYTES_PER_SAMPLE = 384;

    /** How much an engine may hold at once. */
    public record Limits(int keys, long heapBytes) {
        public static final Limits NONE = new Limits(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Decides, for each event of a batch, whether and under which watermark it is added. */
    public interface Feeder {
        /** Returns whether to add the event. It may {@link #advance} the watermark first. */
        default boolean before(EventView event) {
            return true;
        }

        void after(EventView event, Verdict verdict);
    }

    private final Limits limits;
    private final boolean limited;
    private final Names names;
    private final Sampler sampler;
    private final Operator operator;
    private final Output output;

    private final EventView cursor = new EventView();
    private final int[] userHashes = new int[LOOK_AHEAD_ROWS];
    private long watermark = DAWN;
    private long untilCensus = MIN_EVENTS_BETWEEN_CENSUSES;
    private long heapBytes;
    private long unmeasuredBytes;

    /** A line without a category takes its product's from {@code categoryByProduct}. */
    public Engine(Definition definition, Map<String, String> categoryByProduct, Limits limits) {
        this.limits = limits;
        this.limited = !limits.equals(Limits.NONE);
        this.names = new Names(definition.isByUser());
        this.sampler = new Sampler(definition, categoryByProduct, names);
        this.output = new Output(definition, limits.heapBytes());
        Emitter emitter = emitterTo(output);
        if (definition.shape() instanceof Shape.Timed timed) {
            operator = new TimeWindows(definition, timed, emitter);
        } else if (definition.shape() instanceof Shape.Counted counted) {
            operator = new CountWindows(definition, counted, emitter);
        } else {
            operator = new SessionWindows(definition, names, emitter);
        }
    }

    /** Adds an event under the watermark as it stands. */
    public Verdict add(EventView event) {
        return add(event, NOT_HASHED);
    }

    /** Faster than one event at a time, since it fetches many users from memory at once. */
    public void addAll(Batch batch, Feeder feeder) {
        for (int first = 0; first < batch.size(); first += LOOK_AHEAD_ROWS) {
            int rows = Math.min(LOOK_AHEAD_ROWS, batch.size() - first);
            for (int i = 0; i < rows; i++) {
                userHashes[i] = isSureToBeLate(cursor.moveTo(batch, first + i)) ? NOT_HASHED : Names.userHash(cursor);
            }
            names.users.prefetch(userHashes, rows);
            if (names.keysAreUsers && operator instanceof SessionWindows sessions) {
                sessions.prefetchKeys(names.users::likelyId, rows);
            }
            for (int i = 0; i < rows; i++) {
                if (feeder.before(cursor.moveTo(batch, first + i))) {
                    feeder.after(cursor, add(cursor, userHashes[i]));
                }
            }
        }
    }

    /** Whether the event is one that this window counts, were it on time. */
    public boolean concerns(EventView event) {
        untilCensus--;
        unmeasuredBytes += event.sizeInBytes();
        return sampler.sample(event, Names.userHash(event)) == Verdict.TAKEN;
    }

    /** The session gap of the last event that was added, or found to concern it. */
    public long lastGapMillis() {
        return sampler.get(0).gapMillis;
    }

    /** At least as many as any one window has. */
    public int keyCount() {
        return names.keys.size();
    }

    /** A watermark that is not ahead of the present one changes nothing. */
    public void advance(long newWatermark) {
        if (newWatermark > watermark) {
            watermark = newWatermark;
            operator.advance(newWatermark);
        }
    }

    /** Advances towards {@code target}, stopping once that has emitted about so many bytes. Returns if it got there. */
    public boolean advance(long target, long bytes) {
        long limit = output.heapBytes() + bytes;
        while (watermark < target && output.heapBytes() < limit) {
            advance(Math.min(target, Math.max(watermark + 1, operator.nextDue())));
        }
        return watermark >= target;
    }

    public long watermark() {
        return watermark;
    }

    /** The rows emitted and not yet taken. */
    public Output output() {
        return output;
    }

    /** Writes the figures so far of the windows that start in {@code [from, to)} and have yet to fire. */
    public void peek(long from, long to, Output reader) {
        operator.peek(from, to, emitterTo(reader));
    }

    /** Gives the start of each window that has events and has yet to fire, perhaps several times. */
    public void forEachUnfired(LongConsumer starts) {
        operator.forEachUnfired(starts);
    }

    public void forEachUnexpiredSession(LongConsumer starts) {
        if (operator instanceof SessionWindows sessions) {
            sessions.forEachUnexpired(starts);
        }
    }

    /** The length of the longest session or gap so far; 0 for other windows. */
    public long longestSessionMillis() {
        return operator instanceof SessionWindows sessions ? sessions.longestMillis() : 0;
    }

    /** Roughly, and as of some thousands of events ago. */
    public long heapBytes() {
        return heapBytes + output.heapBytes();
    }

    /** About the most that {@link #heapBytes} can have grown by unseen, since the last census. */
    public long unmeasuredBytes() {
        return unmeasuredBytes;
    }

    /** Frees names that are no longer used and checks the limits. Returns how many aggregates are held. */
    public long takeCensus() {
        return takeCensus(names.areWorthFreeing() || names.heapBytes() > limits.heapBytes() / 2);
    }

    /** The same, for when memory is short: with {@code freeNames} it frees them however few they are. */
    public long takeCensus(boolean freeNames) {
        Census census = new Census(freeNames);
        operator.countInto(census);
        if (census.listsUsers) {
            names.retain(census);
        }
        heapBytes = census.heapBytes + names.heapBytes();
        unmeasuredBytes = 0;
        untilCensus = Math.max(MIN_EVENTS_BETWEEN_CENSUSES, census.tallies);
        if (census.keys.cardinality() > limits.keys()) {
            throw new Outgrown("group_by gives it more than " + limits.keys() + " keys at once");
        }
        if (heapBytes > limits.heapBytes()) {
            throw new Outgrown("it needs more than %d MB of memory; use shorter windows or fewer keys"
                    .formatted(limits.heapBytes() >> 20));
        }
        return census.tallies;
    }

    private Verdict add(EventView event, int userHash) {
        boolean censusDue = untilCensus <= 0 || unmeasuredBytes > limits.heapBytes() / 4;
        if (censusDue && (limited || names.areWorthFreeing())) {
            takeCensus();
        }
        Verdict verdict = isSureToBeLate(event)
                ? sampler.sampleWithoutUser(event)
                : sampler.sample(event, userHash == NOT_HASHED ? Names.userHash(event) : userHash);
        untilCensus -= Math.max(1, sampler.count());
        unmeasuredBytes += (long) sampler.count() * BYTES_PER_SAMPLE + event.sizeInBytes();
        if (verdict != Verdict.TAKEN) {
            return verdict;
        }
        verdict = operator.add(sampler.get(0));
        for (int i = 1; i < sampler.count(); i++) {
            verdict = verdict.and(operator.add(sampler.get(i)));
        }
        return verdict;
    }

    /** In a backfill every event is, and looking its user up would be most of the work. */
    private boolean isSureToBeLate(EventView event) {
        return sampler.timeOf(event) < operator.lateBefore();
    }

    private Emitter emitterTo(Output reader) {
        return (kind, start, end, key, summary) -> reader.add(kind, start, end, names.keys, key, summary);
    }
}
