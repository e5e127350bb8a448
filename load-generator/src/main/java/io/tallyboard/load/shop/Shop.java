package io.tallyboard.load.shop;

import io.tallyboard.load.shop.Event.Activity;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * A simulated shop. What happens in a minute depends only on the seed and that minute, so history can be made in any
 * order, and joins the live traffic without a seam. Minutes count from the epoch.
 */
public final class Shop {
    /** An event and when the shop sends it: later for a straggler or a retry. */
    public record Delivery(long dueMillis, Event event, boolean retry) {}

    /** No delivery of a minute is due longer than this before it. */
    public static final int LONGEST_VISIT_MINUTES = 10;

    private static final double ORDERS_PER_MINUTE = 22;
    private static final double BROWSERS_PER_BUYER = 5;
    private static final double ANOTHER_PAGE = 0.3;
    private static final double STRAGGLERS = 0.015;
    private static final double RETRIES = 0.01;
    private static final double REFUNDS = 0.045;
    private static final long MINUTE_MILLIS = 60_000;
    private static final long LONGEST_REFUND_MILLIS = Duration.ofDays(2).toMillis();

    private final Demand demand;
    private final Catalogue catalogue;

    public Shop(long seed, ZoneId zone, String currency) {
        this.demand = new Demand(seed, zone);
        this.catalogue = new Catalogue(currency);
    }

    public boolean hasFlashSale(long minute) {
        return demand.flashSale(minute) > 0;
    }

    /** All that comes of this minute's visits, unsorted. Browsing may lie minutes before it, and a refund days after. */
    public List<Delivery> deliveries(long minute) {
        RandomGenerator random = demand.dice(1, minute);
        double everyday = ORDERS_PER_MINUTE * demand.everyday(minute);
        Minute trade = new Minute(minute, random);
        for (int i = arrivals(everyday, random); i > 0; i--) {
            trade.buy(catalogue.basket(random));
        }
        Product deal = catalogue.deal(demand.flashSaleDice(minute));
        for (int i = arrivals(everyday * demand.flashSale(minute), random); i > 0; i--) {
            trade.buy(catalogue.basketWith(deal, random));
        }
        for (int i = arrivals(everyday * BROWSERS_PER_BUYER, random); i > 0; i--) {
            trade.browse(Customers.visitor(random), trade.anyMoment());
        }
        return trade.deliveries;
    }

    /** A Poisson count: people arrive independently of each other. */
    private static int arrivals(double mean, RandomGenerator random) {
        int count = 0;
        for (double waited = random.nextExponential(); waited < mean; waited += random.nextExponential()) {
            count++;
        }
        return count;
    }

    private static final class Minute {
        private final List<Delivery> deliveries = new ArrayList<>();
        private final long startMillis;
        private final RandomGenerator random;
        private long nextOrderNumber;

        Minute(long minute, RandomGenerator random) {
            this.startMillis = minute * MINUTE_MILLIS;
            this.random = random;
            this.nextOrderNumber = minute * 1000;
        }

        long anyMoment() {
            return startMillis + random.nextLong(MINUTE_MILLIS);
        }

        void buy(List<Line> basket) {
            long time = anyMoment();
            int visitor = Customers.visitor(random);
            long inCart = time - random.nextLong(20_000, 100_000);
            browse(visitor, inCart - pause());
            send(new Activity(inCart, visitor, "add_to_cart", responseMillis()));

            Order order = new Order(nextOrderNumber++, time, Customers.atCheckout(visitor, random), basket);
            long due = random.nextDouble() < STRAGGLERS ? time + random.nextLong(5_000, 150_000) : time;
            deliveries.add(new Delivery(due, order, false));
            if (random.nextDouble() < RETRIES) {
                deliveries.add(new Delivery(due + random.nextLong(1_000, 30_000), order, true));
            }
            if (random.nextDouble() < REFUNDS) {
                send(order.refundAt(time + random.nextLong(10 * MINUTE_MILLIS, LONGEST_REFUND_MILLIS)));
            }
        }

        /** A visitor's page views, made backwards from the last one. */
        void browse(int visitor, long lastMillis) {
            long time = lastMillis;
            do {
                send(new Activity(time, visitor, "view", responseMillis()));
                time -= pause();
            } while (random.nextDouble() < ANOTHER_PAGE && time > startMillis - LONGEST_VISIT_MINUTES * MINUTE_MILLIS);
        }

        private long pause() {
            return random.nextLong(10_000, 150_000);
        }

        private int responseMillis() {
            return 35 + (int) (60 * random.nextExponential());
        }

        private void send(Event event) {
            deliveries.add(new Delivery(event.timeMillis(), event, false));
        }
    }
}
