package io.tallyboard.load.driver;

import io.tallyboard.load.shop.Catalogue;
import io.tallyboard.load.shop.Customers;
import io.tallyboard.load.shop.Event;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Event.Refund;
import io.tallyboard.load.shop.EventWriter;
import io.tallyboard.load.shop.Product;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;

/** Makes a run's batches, and enters each new event in the recount. */
final class Traffic {
    /** A request's body, and how many of its events are orders that the server has not been sent before. */
    record Batch(Buffer body, int newOrders) {}

    private static final double DEAL_SHARE = 0.8;
    private static final double STRAGGLERS = 0.1;
    private static final double RETRIES = 0.05;
    private static final double REFUNDS = 0.02;
    private static final long LONGEST_STRAGGLE_MILLIS = 600_000;

    private final Plan plan;
    private final Catalogue catalogue;
    private final Recount recount;
    private final EventWriter writer;
    private final SplittableRandom random;
    private final Product deal;

    /** Retries and refunds of earlier orders. Each batch takes all that the one before it left here. */
    private final Queue<Event> followUps = new ArrayDeque<>();

    private long orders;

    /** With {@code runId} in every id, no order or buyer can be one that the server already holds. */
    Traffic(Plan plan, String runId, Catalogue catalogue, Recount recount) {
        this.plan = plan;
        this.catalogue = catalogue;
        this.recount = recount;
        this.writer = new EventWriter(runId + "-", runId + "-u");
        this.random = new SplittableRandom(plan.seed());
        this.deal = catalogue.deal(random);
    }

    Batch next(long dueMillis, double progress) {
        List<Event> events = new ArrayList<>(plan.batch());
        while (events.size() < plan.batch() && !followUps.isEmpty()) {
            Event followUp = followUps.remove();
            if (followUp instanceof Refund refund) {
                recount.add(refund);
            }
            events.add(followUp);
        }
        int newOrders = plan.batch() - events.size();
        for (int i = 0; i < newOrders; i++) {
            Order order = newOrder(dueMillis, progress);
            recount.add(order);
            events.add(order);
        }
        return new Batch(Buffer.buffer(writer.ndjson(events)), newOrders);
    }

    private Order newOrder(long dueMillis, double progress) {
        boolean forDeal = plan.scenario().hasDeal(progress) && random.nextDouble() < DEAL_SHARE;
        List<Line> basket = forDeal ? catalogue.basketWith(deal, random) : catalogue.basket(random);
        int user = Customers.atCheckout(Customers.visitor(random), random);
        long time = disorder(STRAGGLERS) ? dueMillis - random.nextLong(LONGEST_STRAGGLE_MILLIS) : dueMillis;
        Order order = new Order(++orders, time, user, basket);
        if (disorder(RETRIES)) {
            followUps.add(order);
        }
        if (disorder(REFUNDS)) {
            followUps.add(order.refundAt(dueMillis));
        }
        return order;
    }

    private boolean disorder(double chance) {
        return plan.scenario() == Scenario.DISORDER && random.nextDouble() < chance;
    }
}
