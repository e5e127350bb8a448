package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.bytes.Lookups;
import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.LineView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.files.table.FileProblem;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Adds up a file's events as the server's summary does. They must come in time order. */
public final class FileTotals {
    private final ZoneId zone;
    private final TreeMap<LocalDate, Totals> days = new TreeMap<>();
    private final Map<String, BigDecimal> salesByCategory = new HashMap<>();
    private final EventView event = new EventView();

    // Of the day in hand alone, so that memory does not grow with the file.
    private Totals day = new Totals();
    private long dayEnd = Long.MIN_VALUE;
    private Dictionary buyers = new Dictionary();
    private final Lookups waitingBuyers = new Lookups();
    private Dictionary categories = new Dictionary();
    private final LongArrayList categorySales = new LongArrayList();

    public FileTotals(ZoneId zone) {
        this.zone = zone;
    }

    public void add(Batch events) {
        for (int row = 0; row < events.size(); row++) {
            event.moveTo(events, row);
            if (event.time() >= dayEnd) {
                startDay(LocalDate.ofInstant(Instant.ofEpochMilli(event.time()), zone));
            }
            day.events++;
            if (event.type() == EventType.ORDER) {
                addOrder();
            } else {
                day.refunds = sum(day.refunds, event.amount());
            }
        }
        countWaitingBuyers();
    }

    public Summary summary() {
        closeDay();
        return Summary.of(days, salesByCategory);
    }

    private void addOrder() {
        day.orders++;
        if (event.hasUser()) {
            addBuyer();
        }
        for (LineView line = event.lines(); line.next(); ) {
            day.sales = sum(day.sales, line.amount());
            int category = categories.idOf(event.bytes(), line.categoryStart(), line.categoryEnd());
            if (category == categorySales.size()) {
                categorySales.add(0);
            }
            categorySales.elements()[category] += line.amount();
        }
    }

    /** The server takes an e-mail address for the same buyer in any letter case. */
    private void addBuyer() {
        if (Pseudonyms.replaces(event)) {
            byte[] address =
                    String.valueOf(event.userId()).toLowerCase(Locale.ROOT).getBytes(UTF_8);
            buyers.idOf(address, 0, address.length);
        } else {
            waitingBuyers.add(event.bytes(), event.userStart(), event.userEnd());
        }
        if (waitingBuyers.size() == Lookups.BLOCK) {
            countWaitingBuyers();
        }
    }

    private void countWaitingBuyers() {
        int[] hashes = waitingBuyers.hashes();
        buyers.prefetch(hashes, waitingBuyers.size());
        for (int i = 0; i < waitingBuyers.size(); i++) {
            buyers.idOf(waitingBuyers.bytes(), waitingBuyers.start(i), waitingBuyers.end(i), hashes[i]);
        }
        waitingBuyers.clear();
        day.buyers = buyers.size();
    }

    private void startDay(LocalDate date) {
        closeDay();
        day = new Totals();
        days.put(date, day);
        dayEnd = date.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
        buyers = new Dictionary();
    }

    private void closeDay() {
        countWaitingBuyers();
        for (int category = 0; category < categorySales.size(); category++) {
            String name = categories.text(category);
            BigDecimal sales = Money.decimal(categorySales.getLong(category));
            salesByCategory.merge(name.isEmpty() ? Event.UNCATEGORISED : name, sales, BigDecimal::add);
        }
        categories = new Dictionary();
        categorySales.clear();
    }

    private long sum(long total, long amount) {
        if (total > Long.MAX_VALUE - amount) {
            throw new FileProblem("The amounts of " + days.lastKey() + " add up to more than a day can hold."
                    + " Check that the right column is read as money.");
        }
        return total + amount;
    }
}
