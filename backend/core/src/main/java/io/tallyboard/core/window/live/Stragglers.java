package io.tallyboard.core.window.live;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.window.engine.Engine;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Events that a recount must not simply add, because some of their windows had expired when they came and the policy
 * is not to go back. Each waits for the watermark that it met, so that the engine judges it as it did then.
 */
final class Stragglers {
    private static final int OVERHEAD_BYTES = 192;

    private record Straggler(long watermark, long arrival, Batch event) {}

    private final PriorityQueue<Straggler> waiting =
            new PriorityQueue<>(Comparator.comparingLong(Straggler::watermark).thenComparingLong(Straggler::arrival));
    private final EventView view = new EventView();
    private long arrivals;
    private long heapBytes;

    void add(EventView event, long watermark) {
        Batch copy = new Batch(0);
        copy.add(event);
        waiting.add(new Straggler(watermark, arrivals++, copy));
        heapBytes += OVERHEAD_BYTES + copy.sizeInBytes();
    }

    /** Like {@link Engine#advance(long, long)}, adding each straggler on the way. */
    boolean advance(Engine engine, long target, long bytes) {
        long limit = engine.output().heapBytes() + bytes;
        while (!waiting.isEmpty() && waiting.element().watermark() <= target) {
            long room = limit - engine.output().heapBytes();
            if (room <= 0 || !engine.advance(waiting.element().watermark(), room)) {
                return false;
            }
            Batch next = waiting.remove().event();
            heapBytes -= OVERHEAD_BYTES + next.sizeInBytes();
            engine.add(view.moveTo(next, 0));
        }
        return engine.advance(target, bytes);
    }

    long heapBytes() {
        return heapBytes;
    }

    long earliestTime() {
        return waiting.stream()
                .mapToLong(straggler -> straggler.event().timeOf(0))
                .min()
                .orElse(Engine.DUSK);
    }
}
