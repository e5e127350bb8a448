package io.tallyboard.core.window.offline;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Timing;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.engine.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Feeds an engine recorded events, moving the watermark after each by the latest time so far, as Flink does. */
final class Playback implements Engine.Feeder {
    private final Engine engine;
    private final Timing timing;
    private final int maxListed;

    final List<String> late = new ArrayList<>();
    long lateCount;
    long skipped;

    Playback(Engine engine, Timing timing, int maxListed) {
        this.engine = engine;
        this.timing = timing;
        this.maxListed = timing.late() == Timing.LatePolicy.DROP ? 0 : maxListed;
    }

    static void checkUsable(Definition definition) {
        if (definition.timing().byReceipt()) {
            throw new InvalidField("time", "cannot be processing here: only a server has times of receipt");
        }
    }

    @Override
    public void after(EventView event, Verdict verdict) {
        if (verdict == Verdict.SKIPPED) {
            skipped++;
        } else if (verdict == Verdict.LATE && lateCount++ < maxListed) {
            late.add(Objects.requireNonNullElse(event.orderId(), String.valueOf(event.eventId())));
        }
        engine.advance(timing.watermarkAt(event.time()));
    }
}
