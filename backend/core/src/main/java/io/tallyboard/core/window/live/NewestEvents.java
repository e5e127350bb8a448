package io.tallyboard.core.window.live;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.shard.History;
import io.tallyboard.core.shard.TimeRange;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.function.Consumer;

/** Finds a shard's newest events. They are the last stored, unless history was imported after them. */
final class NewestEvents {
    /** How many times the wanted events are searched at most. The shard does nothing else meanwhile. */
    private static final int REACH = 40;

    private final int count;
    private final LongHeapPriorityQueue newestTimes = new LongHeapPriorityQueue();
    private boolean sawImport;

    private NewestEvents(int count) {
        this.count = count;
    }

    /** Visits about {@code count} of them, in the order they were accepted. */
    static void scan(History history, int count, Consumer<EventView> visitor) {
        NewestEvents search = new NewestEvents(count);
        long first = history.end() - count;
        TimeRange range = TimeRange.ALL;
        history.scanPage(range, first, Long.MAX_VALUE, search::noteSource);
        if (search.sawImport) {
            first = history.end() - (long) REACH * count;
            history.scanPage(range, first, Long.MAX_VALUE, search::noteTime);
            range = TimeRange.ofEventTime(search.newestTimes.firstLong(), Long.MAX_VALUE);
        }
        history.scanPage(range, first, Long.MAX_VALUE, visitor);
    }

    private void noteSource(EventView event) {
        sawImport |= event.source() == Source.IMPORT;
    }

    private void noteTime(EventView event) {
        if (newestTimes.size() < count) {
            newestTimes.enqueue(event.time());
        } else if (event.time() > newestTimes.firstLong()) {
            newestTimes.dequeueLong();
            newestTimes.enqueue(event.time());
        }
    }
}
