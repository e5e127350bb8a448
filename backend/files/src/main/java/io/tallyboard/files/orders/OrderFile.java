package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Submission;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.group.SortedEvents;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An order file, read to its end and turned into checked events. Nothing is given out before the whole file is
 * understood, so a {@link FileProblem} always comes before the first event.
 */
public final class OrderFile implements Closeable {
    private final RowSource source;
    private final Reading reading;
    private final SortedEvents events;

    private OrderFile(RowSource source, Reading reading, SortedEvents events) {
        this.source = source;
        this.reading = reading;
        this.events = events;
    }

    public static OrderFile read(Path path, FileOptions options, @Nullable EventRules shop, Sequence sequence) {
        return read(path, options, shop, sequence, share -> {});
    }

    /**
     * Reads the whole file.
     *
     * @param shop null with no server: the zone is then the options' or this machine's, and the currency the options'
     *     or the file's
     * @param progress told what share of the file has been read
     */
    public static OrderFile read(
            Path path, FileOptions options, @Nullable EventRules shop, Sequence sequence, DoubleConsumer progress) {
        long now = System.currentTimeMillis();
        RowSource source =
                new RowSource(new InputFile(path, options.encoding(), progress), options, shop, sequence, now);
        try {
            Reading reading = source.read();
            SortedEvents events = source.rows().join(now);
            if (reading.guessedAmount() && events.counts().amountsLookLikeOrderTotals()) {
                throw mayBeOrderTotals(reading);
            }
            return new OrderFile(source, reading, events);
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    /** The next few thousand events, in the shop's currency and each with its line; null after the last. */
    public @Nullable Submission next() {
        return events.next();
    }

    public long eventCount() {
        return events.counts().events();
    }

    /** The rows that made no event. */
    public Refusals refusals() {
        return source.rows().refusals();
    }

    /** The shop's, or with no shop those that the options and the file gave. */
    public EventRules rules() {
        return reading.rules();
    }

    public List<String> columns() {
        return reading.columns();
    }

    /** Each field with its column, in the form that {@code --map} takes. */
    public Map<String, String> mapping() {
        return reading.mapping();
    }

    /** What was left out or assumed, as sentences. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(reading.notes());
        if (events.counts().continuations() > 0) {
            notes.add("Rows with no amount of their own, which add nothing to their order: "
                    + events.counts().continuations() + ".");
        }
        if (events.counts().repeats() > 0) {
            notes.add("Events that the file repeats or replaces with a higher version: "
                    + events.counts().repeats() + ".");
        }
        if (eventCount() == 0) {
            notes.add("The file gives no orders.");
        }
        return notes;
    }

    /** Such a file's orders go by their names, so they cannot be matched with those that Shopify's webhooks bring. */
    public boolean isShopifyExportWithoutId() {
        return reading.shopifyExportWithoutId();
    }

    @Override
    public void close() {
        source.close();
    }

    private static FileProblem mayBeOrderTotals(Reading reading) {
        return new FileProblem(
                ("Column %s has one value on all the rows of an order, whatever the product. If that is the order's"
                                + " total, give --map order_total=COLUMN; if it is each row's own, --map amount=COLUMN.")
                        .formatted(InvalidField.quote(reading.mapping().getOrDefault("amount", ""))),
                reading.columns());
    }
}
