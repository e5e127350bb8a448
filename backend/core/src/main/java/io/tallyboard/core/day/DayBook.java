package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Minutes;
import io.tallyboard.core.window.Grid;
import io.tallyboard.core.window.Panes;
import org.jspecify.annotations.Nullable;

/** One day of the shop, in minute panes: it books events, and saves and loads itself. {@link DayFigures} reads it. */
final class DayBook {
    private static final Grid MINUTE_GRID = new Grid.Fixed(Minutes.MILLIS, 0);
    private static final int EMPTY_BYTES = 7_000;
    private static final int PANE_BYTES = 300;
    /** After a save, this much of the day's end stays in memory for the top products. */
    private static final long RECENT_MILLIS = 40 * Minutes.MILLIS;

    final long start;
    final Panes<MinutePane> minutes = new Panes<>(MINUTE_GRID, MinutePane::new);
    final Listings listings = new Listings();

    private final Takings takings = new Takings();
    private final Till till = new Till(listings, takings.byShelf);
    private final DayArchive archive;
    private final EventView event = new EventView();
    /** Loaded with the first write: reads need only the minutes. */
    private @Nullable Audience audience;

    private boolean everSaved;
    private boolean unsaved;
    private long sumsBytes;
    private long sumsBytesWhenSaved;

    DayBook(long start, DayArchive archive) {
        this.start = start;
        this.archive = archive;
        byte[] saved = archive.minutes(start);
        if (saved != null) {
            readMinutes(saved);
        }
    }

    /** Books rows {@code [from, to)}, all of which belong to this day. */
    void apply(Batch rows, int from, int to) {
        Audience users = audience();
        for (int row = from; row < to; row++) {
            event.moveTo(rows, row);
            book(minutes.at(event.time()));
            if (event.type() != EventType.REFUND && event.hasUser()) {
                users.add(event);
            }
        }
        users.flush();
        sumsBytes += till.finish();
        unsaved = true;
    }

    /** The minute's sales by listing, fetched from the archive if need be. */
    Sums listingSales(long time, MinutePane minute) {
        Sums sales = minute.byListing;
        if (sales == null) {
            sales = everSaved ? archive.listingSales(start, Minutes.startOf(time)) : new Sums();
            minute.byListing = sales;
            sumsBytes += sales.heapBytes();
        }
        return sales;
    }

    DaySummary summary() {
        return takings.summary(listings);
    }

    boolean isUnsaved() {
        return unsaved;
    }

    void save(long position) {
        DayArchive.Saving saving = archive.startSaving(start);
        saving.summary(summary());
        saving.minutes(minutesToBytes());
        audience().writeTo(saving::users);
        minutes.all().forEach((minuteStart, minute) -> {
            if (minute.listingsUnsaved) {
                saving.listingSales(minuteStart, listingSales(minuteStart, minute));
            }
        });
        saving.finish(position, footprint());
        everSaved = true;
        unsaved = false;
        releaseOldListingSales();
        sumsBytesWhenSaved = sumsBytes;
    }

    /** An estimate, cheap enough to ask after every commit. */
    long heapBytes() {
        long usersBytes = audience == null ? 0 : audience.heapBytes();
        return EMPTY_BYTES + (long) minutes.all().size() * PANE_BYTES + sumsBytes + listings.heapBytes() + usersBytes;
    }

    /** False for a day that has only been read since it was opened. */
    boolean hasUsersInMemory() {
        return audience != null;
    }

    boolean hasUser(byte[] bytes, int start, int end) {
        return audience().holds(bytes, start, end);
    }

    Footprint footprint() {
        return new Footprint(listings.footprint(), audience().footprint(), heapBytes());
    }

    /** How much the minutes' sales by product have grown since a save last released the older ones. */
    long sumsGrowthBytes() {
        return sumsBytes - sumsBytesWhenSaved;
    }

    private void book(MinutePane minute) {
        minute.events += event.sign();
        long units = 0;
        if (event.type() == EventType.ORDER) {
            units = bookOrder(minute);
        } else if (event.type() == EventType.REFUND) {
            units = event.sign() * event.amount();
            minute.refunds += units;
        }
        takings.add(event, units);
    }

    private long bookOrder(MinutePane minute) {
        long sales = till.add(event, minute.byShelf, listingSales(event.time(), minute));
        minute.sales += sales;
        minute.orders += event.sign();
        if (event.cameAfterSettling()) {
            minute.lateSales += sales;
            minute.lateOrders += event.sign();
        }
        minute.listingsUnsaved = true;
        return sales;
    }

    private Audience audience() {
        if (audience == null) {
            Audience loaded = new Audience(start, minutes, takings);
            if (everSaved) {
                archive.users(start, loaded::readFrom);
            }
            audience = loaded;
        }
        return audience;
    }

    private void releaseOldListingSales() {
        long recent = minutes.all().lastLongKey() - RECENT_MILLIS;
        minutes.all().forEach((minuteStart, minute) -> {
            minute.listingsUnsaved = false;
            if (minuteStart < recent && minute.byListing != null) {
                sumsBytes -= minute.byListing.heapBytes();
                minute.byListing = null;
            }
        });
    }

    private byte[] minutesToBytes() {
        ByteWriter out = new ByteWriter();
        listings.writeTo(out);
        minutes.all().forEach((minuteStart, minute) -> {
            out.writeLong(minuteStart);
            minute.writeTo(out);
        });
        return out.toArray();
    }

    private void readMinutes(byte[] saved) {
        ByteReader in = new ByteReader(saved);
        listings.readFrom(in, saved);
        while (in.hasMore()) {
            MinutePane minute = minutes.at(in.readLong());
            minute.readFrom(in);
            takings.add(minute);
            sumsBytes += minute.byShelf.heapBytes();
        }
        sumsBytes += takings.byShelf.heapBytes();
        everSaved = true;
    }
}
