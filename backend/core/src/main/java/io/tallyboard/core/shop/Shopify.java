package io.tallyboard.core.shop;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shopify sends the whole order, refunds included, under each order topic, and each refund once more by itself. */
final class Shopify implements Shop {
    private static final String REFUND_TOPIC = "refunds/create";
    private static final Set<String> ORDER_TOPICS = Set.of(
            "orders/create",
            "orders/updated",
            "orders/paid",
            "orders/cancelled",
            "orders/fulfilled",
            "orders/partially_fulfilled");

    /** The order in "Send test notification", whose refund does not say that it is a test. */
    private static final String SAMPLE_ORDER = "820982911946154508";

    /** A body is an order or a refund. */
    private static final AllowList FIELDS = ShopifyRefund.FIELDS
            .with(AllowList.of(), "test", "currency", "email", "updated_at", "cancelled_at", "taxes_included")
            .with(AllowList.of(), "subtotal_price", "total_discounts")
            .with(ShopifyGoods.MONEY_SET, "subtotal_price_set", "total_discounts_set")
            .with(AllowList.of("id", "email"), "customer")
            .with(ShopifyGoods.LINE_FIELDS, "line_items")
            .with(ShopifyRefund.FIELDS, "refunds");

    @Override
    public String name() {
        return "shopify";
    }

    @Override
    public Headers headers() {
        return new Headers("X-Shopify-Hmac-Sha256", "X-Shopify-Topic", "X-Shopify-Shop-Domain");
    }

    @Override
    public List<String> topics() {
        return List.of("Order creation", "Order update", "Order cancellation", "Refund create");
    }

    @Override
    public AllowList fields() {
        return FIELDS;
    }

    /** Unlike its number, an order's id is unique among all of Shopify's shops. */
    @Override
    public String orderId(Delivery delivery) {
        return Payload.of(delivery).get(isRefund(delivery) ? "order_id" : "id").id();
    }

    @Override
    public Translation translate(Delivery delivery, EventRules rules) {
        if (delivery.topic() != null && !isRefund(delivery) && !ORDER_TOPICS.contains(delivery.topic())) {
            return Translation.ignored("This topic is not used.");
        }
        String orderId = orderId(delivery);
        Payload body = Payload.of(delivery);
        boolean paidInTestMode = body.get("transactions").list().stream()
                .anyMatch(payment -> payment.get("test").isTrue());
        if (body.get("test").isTrue() || paidInTestMode || orderId.equals(SAMPLE_ORDER)) {
            return Translation.ignored("It is a test.");
        }
        return isRefund(delivery) ? refund(orderId, body, rules) : order(orderId, body, rules);
    }

    private static Translation order(String orderId, Payload order, EventRules rules) {
        List<Event.Line> goods = ShopifyGoods.of(order);
        if (goods.isEmpty()) {
            return Translation.ignored("It has no goods. Gift cards and tips are not sales.");
        }
        long time = order.get("processed_at").or(order.get("created_at")).time();
        String currency = ShopifyGoods.currency(order, "subtotal_price")
                .or(order.get("currency"))
                .text();
        Statement statement = new Statement(orderId, currency, rules);
        statement.sells(time, buyer(order), goods);
        List<Payload> refunds = order.get("refunds").list();
        for (Payload refund : refunds) {
            new ShopifyRefund(refund, order).addTo(statement);
        }
        Payload cancelled = order.get("cancelled_at");
        if (cancelled.isPresent()) {
            statement.returnsTheRest("cancelled", cancelled.time());
        }
        long updated =
                order.get("updated_at").isPresent() ? order.get("updated_at").time() : time;
        // Shopify only ever adds to an order: a line that an edit removes stays, and gets a refund.
        int progress = goods.size() + refunds.size() + (cancelled.isPresent() ? 1 : 0);
        return new Translation(statement.eventsAsOf(updated, progress), null);
    }

    private static Translation refund(String orderId, Payload body, EventRules rules) {
        ShopifyRefund refund = new ShopifyRefund(body, null);
        Statement statement = new Statement(orderId, refund.currency(), rules);
        refund.addTo(statement);
        List<Event> events = statement.events();
        return new Translation(events, events.isEmpty() ? "It takes back no goods." : null);
    }

    private static @Nullable String buyer(Payload order) {
        Payload customer = order.get("customer");
        if (customer.get("id").isPresent()) {
            return customer.get("id").id();
        }
        return order.get("email").or(customer.get("email")).text();
    }

    private static boolean isRefund(Delivery delivery) {
        return delivery.topic() == null ? delivery.body().has("order_id") : REFUND_TOPIC.equals(delivery.topic());
    }
}
