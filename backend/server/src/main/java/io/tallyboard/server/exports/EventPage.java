package io.tallyboard.server.exports;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.shard.History;
import io.tallyboard.core.shard.Question;
import io.tallyboard.core.shard.Shard;
import io.tallyboard.core.shard.TimeRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Asks one shard for the next page of its events. The other shards answer with nothing.
 *
 * @param position 0 at first, then the last answer's {@code next}
 * @param until the shard's {@code end} when the export began, so that an order edited meanwhile is not given twice
 */
record EventPage(int shardNumber, long from, long to, long position, long until) implements Question<EventPage.Answer> {
    /** Writes wait while a page is read, so it is a small one. */
    private static final int ROWS = 10_000;

    /** @param events a {@link Batch}'s bytes */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and Jackson carries it as Base64.
    record Answer(byte[] events, long next, long end) {}

    @Override
    public Answer answer(Shard shard) {
        if (shard.placement().number() != shardNumber) {
            return new Answer(new byte[0], History.END, shard.history().end());
        }
        Catalogue catalogue = shard.projection(DayBooks.class).catalogue();
        EventDraft draft = new EventDraft(EventRules.CHECKED_BEFORE, Source.IMPORT, 0);
        Batch page = new Batch();
        long next = shard.history().scanPageAsOf(TimeRange.ofEventTime(from, to), position, until, ROWS, event -> {
            if (usesCatalogue(event, catalogue)) {
                draft.set(categorised(event.toEvent(), catalogue));
                draft.packInto(page);
            } else {
                page.add(event);
            }
        });
        return new Answer(page.toBytes(), next, shard.history().end());
    }

    @Override
    public Class<Answer> answerType() {
        return Answer.class;
    }

    private static boolean usesCatalogue(EventView event, Catalogue catalogue) {
        if (catalogue.categoryByProduct().isEmpty()) {
            return false;
        }
        for (LineView line = event.lines(); line.next(); ) {
            if (line.categoryStart() == line.categoryEnd() && line.productStart() < line.productEnd()) {
                return true;
            }
        }
        return false;
    }

    /** So that an export gives the same dashboard on a server that has no catalogue. */
    private static Event categorised(Event event, Catalogue catalogue) {
        List<Event.Line> lines = new ArrayList<>();
        for (Event.Line line : event.lines()) {
            String category = catalogue.categoryOf(line.category(), line.product());
            boolean found = !category.equals(Event.UNCATEGORISED);
            lines.add(found ? new Event.Line(category, line.product(), line.quantity(), line.amount()) : line);
        }
        return new Event(
                event.type(),
                event.orderId(),
                event.eventId(),
                event.time(),
                event.userId(),
                event.version(),
                lines,
                event.attributes());
    }
}
