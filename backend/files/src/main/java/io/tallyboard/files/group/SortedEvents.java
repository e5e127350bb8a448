package io.tallyboard.files.group;

import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Submission;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorted runs of events, merged into one sequence that can be gone through once. Picking each event from among
 * hundreds of runs would miss the cache every time. So it opens some pages at a time, in the order of their first events,
 * and sorts together all that comes before the first page that is still shut.
 */
public final class SortedEvents {
    private static final int PAGES_AT_ONCE = 128;
    private static final int BATCH_BYTES = 900 << 10;

    private final List<Page> pages;
    private final JoinCounts counts;
    private final Sequence sequence;
    private final long receivedAt;
    private final List<Page.Cursor> open = new ArrayList<>();
    private int opened;

    private final Block gathered = new Block();
    private final EventView event = new EventView();
    private int[] order = {};
    private int given;

    SortedEvents(List<Page> runs, JoinCounts counts, Sequence sequence, long receivedAt) {
        this.pages = runs;
        this.counts = counts;
        this.sequence = sequence;
        this.receivedAt = receivedAt;
        pages.sort(Comparator.comparingLong((Page page) -> sequence.keyOf(page.firstTime()))
                .thenComparingLong(Page::firstTag));
    }

    /** Some thousands of events with their lines, which are the caller's to keep; null after the last. */
    public @Nullable Submission next() {
        if (!hasMore()) {
            return null;
        }
        Submission batch = new Submission(receivedAt, BATCH_BYTES + BATCH_BYTES / 64);
        while (batch.events().sizeInBytes() < BATCH_BYTES && hasMore()) {
            int row = order[given++];
            batch.add(event.moveTo(gathered.events, row), (int) gathered.lineOf(row));
        }
        return batch;
    }

    public JoinCounts counts() {
        return counts;
    }

    private boolean hasMore() {
        if (given == gathered.size() && opened < pages.size()) {
            gather();
        }
        return given < gathered.size();
    }

    /** It gathers at least the first event of each page that it opens. */
    private void gather() {
        for (int last = Math.min(opened + PAGES_AT_ONCE, pages.size()); opened < last; opened++) {
            open.add(pages.get(opened).open());
        }
        Page shut = opened < pages.size() ? pages.get(opened) : null;
        long lastKey = shut == null ? Long.MAX_VALUE : sequence.keyOf(shut.firstTime());
        long lastTag = shut == null ? Long.MAX_VALUE : shut.firstTag();
        gathered.clear();
        open.removeIf(page -> gatherUpTo(page, lastKey, lastTag));
        order = gathered.rowsIn(sequence);
        given = 0;
    }

    /** Returns whether that was all of the page. */
    private boolean gatherUpTo(Page.Cursor page, long lastKey, long lastTag) {
        do {
            long key = sequence.keyOf(page.event.time());
            if (key > lastKey || (key == lastKey && page.tag() > lastTag)) {
                return false;
            }
            gathered.add(page.event, page.tag());
        } while (page.next());
        return true;
    }
}
