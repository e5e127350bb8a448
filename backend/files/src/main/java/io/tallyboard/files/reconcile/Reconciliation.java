package io.tallyboard.files.reconcile;

import io.tallyboard.core.bytes.Dictionary;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares a file with the store, order by order. Give it the file's events first, then the stored ones. */
public final class Reconciliation {
    public static final int MAX_LISTED = 10_000;

    private final ZoneId zone;
    private final Dictionary orderIds = new Dictionary();
    private final Side fileOrders = new Side();
    private final Side fileRefunds = new Side();
    private final Side storedOrders = new Side();
    private final Side storedRefunds = new Side();

    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    public Reconciliation(ZoneId zone) {
        this.zone = zone;
    }

    public void addFromFile(EventView event, int line) {
        if (event.type() != EventType.ACTIVITY) {
            (event.type() == EventType.ORDER ? fileOrders : fileRefunds).add(numberOf(event), event, line);
            earliest = Math.min(earliest, event.time());
            latest = Math.max(latest, event.time());
        }
    }

    public boolean fileIsEmpty() {
        return earliest > latest;
    }

    public LocalDate firstDay() {
        return dayOf(earliest);
    }

    public LocalDate lastDay() {
        return dayOf(latest);
    }

    /**
     * Takes events from around the file's days too. An order of the file that is stored just across midnight then shows
     * as being on another day, not as missing.
     */
    public void addStored(EventView event) {
        if (event.type() == EventType.ACTIVITY) {
            return;
        }
        int order = numberOf(event);
        LocalDate day = dayOf(event.time());
        boolean inRange = !day.isBefore(firstDay()) && !day.isAfter(lastDay());
        if (event.type() == EventType.ORDER && (inRange || fileOrders.has(order))) {
            storedOrders.add(order, event, 0);
        } else if (event.type() == EventType.REFUND && inRange) {
            storedRefunds.add(order, event, 0);
        }
    }

    /** Whether this event of the file has nothing to match it in the store. */
    public boolean isMissing(EventView event) {
        return event.type() != EventType.ACTIVITY
                && !(event.type() == EventType.ORDER ? storedOrders : storedRefunds).has(numberOf(event));
    }

    public Verdict verdict() {
        Findings findings = new Findings();
        // Many exports list no refunds at all, which does not mean that there were none.
        boolean refundsCompared = !fileRefunds.isEmpty();
        for (int order = 0; order < orderIds.size(); order++) {
            findings.compare(EventType.ORDER, order, fileOrders, storedOrders);
            if (refundsCompared) {
                findings.compare(EventType.REFUND, order, fileRefunds, storedRefunds);
            }
        }
        return findings.verdict(refundsCompared);
    }

    private int numberOf(EventView event) {
        return orderIds.idOf(event.bytes(), event.orderIdStart(), event.orderIdEnd());
    }

    private LocalDate dayOf(long time) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone);
    }

    private final class Findings {
        private final Listing missing = new Listing();
        private final Listing extra = new Listing();
        private final Listing different = new Listing();
        private long same;

        void compare(EventType type, int order, Side file, Side stored) {
            if (!file.has(order) && !stored.has(order)) {
                return;
            }
            boolean inBoth = file.has(order) && stored.has(order);
            List<String> differsIn = inBoth ? differences(type, order, file, stored) : List.of();
            if (inBoth && differsIn.isEmpty()) {
                same++;
                return;
            }
            Listing listing = inBoth ? different : file.has(order) ? missing : extra;
            if (listing.count++ < MAX_LISTED) {
                Integer line = file.has(order) ? file.line(order) : null;
                listing.listed.add(new Verdict.Difference(
                        type.label(), orderIds.text(order), line, entry(file, order), entry(stored, order), differsIn));
            }
        }

        Verdict verdict(boolean refundsCompared) {
            return new Verdict(
                    missing.count + extra.count + different.count == 0,
                    firstDay(),
                    lastDay(),
                    refundsCompared,
                    new Verdict.Counts(same, missing.count, extra.count, different.count),
                    missing.listed,
                    extra.listed,
                    different.listed);
        }

        private List<String> differences(EventType type, int order, Side file, Side stored) {
            List<String> differsIn = new ArrayList<>(0);
            if (file.amount(order) != stored.amount(order)) {
                differsIn.add("amount");
            }
            if (file.time(order) != stored.time(order)
                    && !dayOf(file.time(order)).equals(dayOf(stored.time(order)))) {
                differsIn.add("day");
            }
            boolean bothNameABuyer = file.buyer(order) != Side.NO_BUYER && stored.buyer(order) != Side.NO_BUYER;
            if (type == EventType.ORDER && bothNameABuyer && file.buyer(order) != stored.buyer(order)) {
                differsIn.add("buyer");
            }
            return differsIn;
        }

        private static Verdict.@Nullable Entry entry(Side side, int order) {
            return side.has(order)
                    ? new Verdict.Entry(Instant.ofEpochMilli(side.time(order)), Money.format(side.amount(order)))
                    : null;
        }
    }

    private static final class Listing {
        final List<Verdict.Difference> listed = new ArrayList<>();
        long count;
    }
}
