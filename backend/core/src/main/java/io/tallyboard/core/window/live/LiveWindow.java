package io.tallyboard.core.window.live;

import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One window on one shard. It follows the log from a position of its own: row by row as they are stored when it is up
 * to date, and in steps of {@link #work} when it is new or has fallen behind. It stands still during a round of
 * recounts, so that these see one unchanging log.
 */
final class LiveWindow {
    /** A recount waits for a backfill to pause, but not for ever. */
    private static final long QUIET_MILLIS = 250;

    private static final long MAX_WAIT_MILLIS = 5_000;

    /** Unless someone reads, recounts take at most a fifth of the time. */
    private static final int REST_PER_WORK = 4;

    private static final long SAVE_FROM_BYTES = 1L << 20;
    private static final long MAX_HELD_BYTES = 32L << 20;

    final WindowParts parts;
    private final Definition definition;
    private final Engine.Limits limits;
    private final Dirt dirt;
    private final Arrivals arrivals;
    private final Checkpoint resumed;
    private final Map<String, String> categoryByProduct;
    private final long catalogue;

    /** Holds the windows that have not expired. After a restart there is none until a recount has made one. */
    private @Nullable Engine engine;

    private @Nullable Recount recount;
    private long position;
    private boolean recounting;
    private long roundBeganAt = Long.MIN_VALUE;
    private long restUntil;

    /** The results reflect every event stored before this time. */
    private long exactAt = Long.MIN_VALUE;

    LiveWindow(
            WindowParts parts,
            Checkpoint resumed,
            Map<String, String> categories,
            long catalogue,
            Engine.Limits limits) {
        this.parts = parts;
        this.definition = parts.definition();
        this.limits = limits;
        this.resumed = resumed;
        this.categoryByProduct = categories;
        this.catalogue = catalogue;
        this.dirt = new Dirt(resumed.dirt());
        if (resumed.position() == 0 || definition.isCounted()) {
            // A count window depends on every event, so it goes through the whole log again, in silence.
            engine = newEngine();
            arrivals = new Arrivals(parts, dirt, 0, 0);
        } else {
            position = resumed.position();
            arrivals = new Arrivals(parts, dirt, resumed.lateCount(), resumed.skipped());
            dirt.mark(resumed.catalogue() == catalogue ? Engine.DUSK : Engine.DAWN, Engine.DUSK);
            recounting = true;
        }
    }

    /** Takes the chunk if it is the one that comes next for this window. */
    void apply(Chunk chunk) {
        if (engine == null || recounting || chunk.position() != position || holdsTooMuch()) {
            return;
        }
        arrivals.feed(engine, chunk);
        position = chunk.end();
        if (position <= resumed.position()) {
            engine.output().takeAll();
        }
    }

    /** Closes the windows whose time has come although no event has said so. */
    void passTime(long now) {
        if (engine != null && isFollowing() && !holdsTooMuch()) {
            engine.advance(definition.timing().watermarkAt(now), SAVE_FROM_BYTES);
            exactAt = dirt.isEmpty() ? Math.max(exactAt, now) : exactAt;
        }
        if (heldBytes() > SAVE_FROM_BYTES || holdsTooMuch()) {
            save();
        }
    }

    /** Does one step of catching up or recounting. Returns false if there was none to do, or none is due. */
    boolean work(long now, boolean someoneWaits) {
        if (recounting) {
            save();
            stepRecount(now);
        } else if (position < parts.history().end()) {
            parts.history().replay(position, parts.pace().rowsPerStep(), this::apply);
        } else if (!dirt.isEmpty() && (someoneWaits || isRecountDue(now))) {
            recounting = true;
            roundBeganAt = now;
        } else {
            return false;
        }
        save();
        return true;
    }

    /** Whether the results reflect every event that was stored at this time. */
    boolean isExactAt(long time, long now) {
        boolean fired =
                engine != null && engine.watermark() >= definition.timing().watermarkAt(now);
        return (isFollowing() && dirt.isEmpty() && fired) || time < exactAt;
    }

    boolean isFilling() {
        return exactAt == Long.MIN_VALUE;
    }

    void save() {
        if (position < resumed.position()) {
            return;
        }
        if (engine != null) {
            parts.store().add(engine.output().takeAll());
        }
        parts.store()
                .save(new Checkpoint(
                        position,
                        watermark(),
                        parts.reach().longestSessionMillis(),
                        dirt.ranges(),
                        arrivals.lateCount,
                        arrivals.skipped,
                        catalogue));
    }

    @Nullable
    Engine engine() {
        return engine;
    }

    long catalogue() {
        return catalogue;
    }

    long lateCount() {
        return arrivals.lateCount;
    }

    long skipped() {
        return arrivals.skipped;
    }

    long heapBytes() {
        return parts.store().heapBytes()
                + (engine == null ? 0 : engine.heapBytes())
                + (recount == null ? 0 : recount.heapBytes());
    }

    /** About the most that {@link #heapBytes} is behind by. */
    long unmeasuredBytes() {
        return (engine == null ? 0 : engine.unmeasuredBytes())
                + (recount == null ? 0 : recount.engine().unmeasuredBytes());
    }

    /** Brings {@link #heapBytes} up to date. To {@code economise} is to let go of all that it can do without. */
    void measure(boolean economise) {
        if (economise) {
            parts.store().recent().forget();
        }
        if (engine != null) {
            engine.takeCensus(economise);
        }
        if (recount != null) {
            recount.engine().takeCensus(economise);
        }
    }

    /** Whether its next step would set up a second engine. */
    boolean isAboutToRecount() {
        return recounting && recount == null;
    }

    boolean isInRecount() {
        return recount != null;
    }

    private void stepRecount(long now) {
        if (recount == null) {
            Recount.Moment moment = new Recount.Moment(position, watermark());
            recount = new Recount(parts, newEngine(), moment, dirt.earliest(parts.reach()));
        }
        if (!recount.step()) {
            return;
        }
        if (recount.reachesOpenWindows()) {
            engine = recount.engine();
            dirt.clear();
        } else {
            dirt.removeEarliest();
        }
        recount = null;
        recounting = !dirt.isEmpty();
        if (!recounting && roundBeganAt != Long.MIN_VALUE) {
            exactAt = Math.max(exactAt, roundBeganAt);
            restUntil = now + REST_PER_WORK * (now - roundBeganAt);
        }
    }

    private boolean isRecountDue(long now) {
        // The clock may have been set back.
        boolean quiet = Math.abs(now - arrivals.lastDirtAt) >= QUIET_MILLIS;
        boolean rested = now >= restUntil || now < roundBeganAt;
        return rested && (quiet || now - arrivals.firstDirtAt >= MAX_WAIT_MILLIS);
    }

    private boolean isFollowing() {
        return !recounting && position == parts.history().end();
    }

    private long watermark() {
        return engine == null ? resumed.watermark() : engine.watermark();
    }

    /** It then stands still until its results are stored, and catches up from the log. */
    private boolean holdsTooMuch() {
        return heldBytes() > Math.min(MAX_HELD_BYTES, limits.heapBytes() / Allowance.HELD_PART);
    }

    /** Results that wait to be stored. */
    private long heldBytes() {
        return parts.store().unsavedBytes()
                + (engine == null ? 0 : engine.output().heapBytes());
    }

    private Engine newEngine() {
        return new Engine(definition, categoryByProduct, limits);
    }
}
