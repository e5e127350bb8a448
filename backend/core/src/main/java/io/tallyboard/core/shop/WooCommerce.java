package io.tallyboard.core.shop;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** WooCommerce sends the whole order, as its REST API gives it, under every topic. */
final class WooCommerce implements Shop {
    private static final Set<String> ORDER_TOPICS = Set.of("order.created", "order.updated", "order.restored");
    private static final Set<String> NOT_PLACED =
            Set.of("pending", "draft", "checkout-draft", "auto-draft", "new", "trash");

    /** In the order of an order's life. A plug-in's own statuses count as sales, as in WooCommerce's reports. */
    private static final List<String> PROGRESS =
            List.of("failed", "on-hold", "processing", "completed", "cancelled", "refunded");

    private static final AllowList FIELDS = AllowList.of(
                    "id", "status", "currency", "customer_id", "date_created_gmt", "date_modified_gmt", "date_paid_gmt")
            .with(AllowList.of("email"), "billing")
            .with(AllowList.of("name", "quantity", "total"), "line_items")
            .with(AllowList.of("id", "total", "total_tax"), "refunds");

    @Override
    public String name() {
        return "woocommerce";
    }

    @Override
    public Headers headers() {
        return new Headers("X-WC-Webhook-Signature", "X-WC-Webhook-Topic", "X-WC-Webhook-Source");
    }

    @Override
    public List<String> topics() {
        return List.of("Order created", "Order updated");
    }

    @Override
    public AllowList fields() {
        return FIELDS;
    }

    @Override
    public String orderId(Delivery delivery) {
        return ofSite(delivery, Payload.of(delivery).get("id").id());
    }

    @Override
    public Translation translate(Delivery delivery, EventRules rules) {
        if (delivery.topic() != null && !ORDER_TOPICS.contains(delivery.topic())) {
            return Translation.ignored("This topic is not used.");
        }
        String orderId = orderId(delivery);
        Payload order = Payload.of(delivery);
        String status = order.get("status").id();
        if (NOT_PLACED.contains(status)) {
            return Translation.ignored("Its status is " + status + ".");
        }
        Payload paid = order.get("date_paid_gmt");
        long time = paid.or(order.get("date_created_gmt")).time();
        long modified = order.get("date_modified_gmt").isPresent()
                ? order.get("date_modified_gmt").time()
                : time;
        List<Payload> refunds = order.get("refunds").list();
        int progress = refunds.size() * (PROGRESS.size() + 1) + PROGRESS.indexOf(status) + 1;

        // Unpaid, a cancelled checkout looks just like a cancelled cash-on-delivery order. Only the ledger knows
        // whether there was a sale to take back.
        boolean failed = status.equals("failed");
        boolean sold = !failed && (paid.isPresent() || !status.equals("cancelled"));
        Statement statement =
                new Statement(orderId, sold ? order.get("currency").text() : null, rules);
        if (failed || status.equals("cancelled") || status.equals("refunded")) {
            // One id for each way to end, so that a payment after a failed try does not backdate a later refund.
            statement.returnsTheRest(failed ? "failed" : paid.isPresent() ? "closed" : "closed-unpaid", modified);
        }
        if (!sold) {
            String why = "Its status is " + status + ". If it was counted before, its goods are taken back.";
            return new Translation(statement.eventsAsOf(modified, progress), why);
        }
        statement.sells(time, buyer(delivery, order), goods(order));
        for (Payload refund : refunds) {
            // Both are written as negative. Older versions of WooCommerce leave the tax out.
            long total = Math.abs(refund.get("total").required().units());
            long tax = Math.abs(refund.get("total_tax").units());
            statement.returnsMoney(refund.get("id").id(), modified, total - tax);
        }
        return new Translation(statement.eventsAsOf(modified, progress), null);
    }

    /** A line's total is after coupons and before tax, whether or not prices include tax. */
    private static List<Event.Line> goods(Payload order) {
        List<Event.Line> lines = new ArrayList<>();
        long credit = 0;
        for (Payload item : order.get("line_items").required().list()) {
            long total = item.get("total").required().units();
            long quantity =
                    item.get("quantity").isPresent() ? item.get("quantity").units() : Money.ONE;
            if (total < 0) {
                credit = Math.subtractExact(credit, total);
            } else {
                lines.add(Statement.line(item.get("name"), quantity, total));
            }
        }
        return Statement.less(credit, lines);
    }

    private static @Nullable String buyer(Delivery delivery, Payload order) {
        Payload customer = order.get("customer_id");
        boolean guest = !customer.isPresent() || customer.is("0");
        return guest ? order.get("billing").get("email").text() : ofSite(delivery, customer.id());
    }

    /** Every site counts from 1. A move to HTTPS or to www is still the same site. */
    private static String ofSite(Delivery delivery, String id) {
        String address = delivery.site() == null ? "" : delivery.site();
        String site = address.toLowerCase(Locale.ROOT).replaceAll("^(https?://)?(www\\.)?|/+$", "");
        return site.isEmpty() ? id : site + "#" + id;
    }
}
