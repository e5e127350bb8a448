package io.tallyboard.core.day;

import io.tallyboard.core.bytes.ByteReader;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.window.Mergeable;

/**
 * The figures of a minute, or of several merged. Each is a plain sum, so an edit can take its part back. Even distinct
 * users are: a user is counted in the minute of their first event of the day, so only merges from midnight on give them.
 */
public class Totals implements Mergeable<Totals> {
    /** Of every type. */
    public long events;

    public long sales;
    public long orders;
    public long refunds;
    public long buyers;
    public long visitors;
    public long sessions;
    public long sessionMillis;
    public long sessionEvents;
    /** What came after the minute had settled. An edit that changes nothing adds as much as it takes back. */
    public long lateOrders;

    public long lateSales;

    @Override
    public void merge(Totals other) {
        events += other.events;
        sales = Math.addExact(sales, other.sales);
        orders += other.orders;
        refunds = Math.addExact(refunds, other.refunds);
        buyers += other.buyers;
        visitors += other.visitors;
        sessions += other.sessions;
        sessionMillis += other.sessionMillis;
        sessionEvents += other.sessionEvents;
        lateOrders += other.lateOrders;
        lateSales += other.lateSales;
    }

    void writeTo(ByteWriter out) {
        long[] figures = {
            events,
            sales,
            orders,
            refunds,
            buyers,
            visitors,
            sessions,
            sessionMillis,
            sessionEvents,
            lateOrders,
            lateSales
        };
        for (long figure : figures) {
            out.writeVarLong(figure);
        }
    }

    void readFrom(ByteReader in) {
        events = in.readVarLong();
        sales = in.readVarLong();
        orders = in.readVarLong();
        refunds = in.readVarLong();
        buyers = in.readVarLong();
        visitors = in.readVarLong();
        sessions = in.readVarLong();
        sessionMillis = in.readVarLong();
        sessionEvents = in.readVarLong();
        lateOrders = in.readVarLong();
        lateSales = in.readVarLong();
    }
}
