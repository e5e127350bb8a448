package io.tallyboard.core.window.live;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.log.Chunk;
import io.tallyboard.core.window.definition.Timing;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.engine.Verdict;

/** Feeds the log to the live engine, and notes what that cannot handle: late events, imports and edits. */
final class Arrivals {
    private final Timing timing;
    private final boolean counted;
    private final Reach reach;
    private final WindowStore store;
    private final Dirt dirt;

    long lateCount;
    long skipped;

    /** When the first and the last of the events that are waiting for a recount were received. */
    long firstDirtAt;

    long lastDirtAt;

    Arrivals(WindowParts parts, Dirt dirt, long lateCount, long skipped) {
        this.timing = parts.definition().timing();
        this.counted = parts.definition().isCounted();
        this.reach = parts.reach();
        this.store = parts.store();
        this.dirt = dirt;
        this.lateCount = lateCount;
        this.skipped = skipped;
    }

    void feed(Engine engine, Chunk chunk) {
        engine.addAll(chunk.rows(), new Engine.Feeder() {
            @Override
            public boolean before(EventView event) {
                engine.advance(reach.watermarkOf(event));
                if (event.isRetraction() || event.isEdit()) {
                    noteEdit(engine, event);
                    return false;
                }
                return true;
            }

            @Override
            public void after(EventView event, Verdict verdict) {
                if (verdict == Verdict.SKIPPED) {
                    skipped++;
                } else if (verdict.missedWindows()) {
                    noteMissed(engine, event, verdict);
                }
            }
        });
        reach.sawSession(engine.longestSessionMillis());
    }

    /**
     * An aggregate cannot give an event back, so the old version stands until a recount swaps it for the new. A count
     * window keeps each event as it first arrived: moving one would shift every window after it.
     */
    private void noteEdit(Engine engine, EventView event) {
        if (counted || !engine.concerns(event)) {
            return;
        }
        reach.sawSession(engine.lastGapMillis());
        if (timing.byReceipt() && event.isRetraction()) {
            // A retraction bears the edit's time of receipt. The old version's is known only within bounds.
            long latestReceipt = engine.watermark() + timing.outOfOrdernessMillis() + 1;
            mark(event, Math.min(event.time() - Limits.FUTURE_MILLIS, event.receivedAt()), latestReceipt);
        } else {
            mark(event, timeOf(event), timeOf(event));
        }
    }

    /** The engine's watermark can be ahead of the event's own, so missing a window does not yet make it late. */
    private void noteMissed(Engine engine, EventView event, Verdict verdict) {
        reach.sawSession(engine.longestSessionMillis());
        long own = reach.watermarkOf(event);
        if (reach.alwaysCounts(event) || (own < engine.watermark() && !reach.neverCounts(event))) {
            mark(event, timeOf(event), timeOf(event));
        }
        boolean late = verdict == Verdict.LATE && reach.expiry(timeOf(event), engine.lastGapMillis()) <= own;
        if (late && event.source() != Source.IMPORT) {
            lateCount++;
            if (timing.late() != Timing.LatePolicy.DROP) {
                store.addLate(event);
            }
        }
    }

    private void mark(EventView event, long first, long last) {
        if (dirt.isEmpty()) {
            firstDirtAt = event.receivedAt();
        }
        lastDirtAt = event.receivedAt();
        dirt.mark(first, last);
    }

    private long timeOf(EventView event) {
        return timing.byReceipt() ? event.receivedAt() : event.time();
    }
}
