package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import java.util.HashMap;
import java.util.Map;

/** A whole day in brief. It is saved apart from the minutes, so that a year's summary opens no day. */
public final class DaySummary {
    private final Totals totals;
    private final Map<Listings.Shelf, Long> salesByShelf;

    DaySummary(Totals totals, Map<Listings.Shelf, Long> salesByShelf) {
        this.totals = totals;
        this.salesByShelf = salesByShelf;
    }

    /** Its events, sales, orders, refunds and buyers. The other figures are left at zero. */
    public Totals totals() {
        return totals;
    }

    public Map<String, Long> salesByCategory(Catalogue catalogue) {
        return Listings.byCategory(salesByShelf, catalogue);
    }

    void writeTo(ByteWriter out) {
        totals.writeTo(out);
        out.writeVarLong(salesByShelf.size());
        salesByShelf.forEach((shelf, units) -> {
            shelf.writeTo(out);
            out.writeVarLong(units);
        });
    }

    static DaySummary read(ByteReader in) {
        Totals totals = new Totals();
        totals.readFrom(in);
        Map<Listings.Shelf, Long> salesByShelf = new HashMap<>();
        for (int count = in.readVarInt(); count > 0; count--) {
            salesByShelf.put(Listings.Shelf.read(in), in.readVarLong());
        }
        return new DaySummary(totals, salesByShelf);
    }
}
