package io.tallyboard.core.shop;

import static io.tallyboard.core.shop.ShopifyGoods.MONEY_SET;
import static io.tallyboard.core.shop.ShopifyGoods.money;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.Money;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One refund of a Shopify order.
 *
 * @param order null when the refund came under its own topic
 */
record ShopifyRefund(Payload refund, @Nullable Payload order) {
    private static final AllowList RETURNED_FIELDS = AllowList.of("line_item_id", "quantity", "subtotal", "total_tax")
            .with(MONEY_SET, "subtotal_set", "total_tax_set")
            .with(ShopifyGoods.LINE_FIELDS, "line_item");

    static final AllowList FIELDS = AllowList.of("id", "order_id", "created_at", "processed_at")
            .with(RETURNED_FIELDS, "refund_line_items")
            .with(AllowList.of("kind", "amount").with(MONEY_SET, "amount_set"), "order_adjustments")
            .with(AllowList.of("id"), "refund_shipping_lines")
            .with(AllowList.of("kind", "status", "amount", "currency", "test"), "transactions");

    static Payload lineId(Payload returned) {
        return returned.get("line_item_id").or(returned.get("line_item").get("id"));
    }

    /** Adds nothing for a refund of shipping or gift cards alone. */
    void addTo(Statement statement) {
        String id = refund.get("id").id();
        long time = refund.get("processed_at").or(refund.get("created_at")).time();
        if (!returned().isEmpty()) {
            List<Event.Line> goods = goods();
            if (!goods.isEmpty()) {
                statement.returnsGoods(id, time, goods);
            }
            return;
        }
        // Money given back for no line shows as a discrepancy below zero.
        List<Payload> discrepancies = adjustments().stream()
                .filter(adjustment -> adjustment.get("kind").is("refund_discrepancy"))
                .toList();
        if (!discrepancies.isEmpty()) {
            statement.returnsMoney(id, time, -sum(discrepancies));
        } else if (adjustments().isEmpty()
                && refund.get("refund_shipping_lines").list().isEmpty()
                && !payments().isEmpty()) {
            statement.returnsMoney(id, time, sum(payments()));
        }
    }

    /** The shop's currency, as far as the refund shows it. */
    @Nullable
    String currency() {
        Stream<Payload> codes = Stream.concat(
                returned().stream().map(line -> ShopifyGoods.currency(line, "subtotal")),
                adjustments().stream().map(adjustment -> ShopifyGoods.currency(adjustment, "amount")));
        return Stream.concat(codes, payments().stream().map(payment -> payment.get("currency")))
                .map(Payload::text)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private List<Event.Line> goods() {
        List<Event.Line> goods = new ArrayList<>();
        for (Payload returned : returned()) {
            Payload item = itemOf(returned);
            if (ShopifyGoods.isGoods(item)) {
                long subtotal = money(returned, "subtotal").required().units();
                long tax = money(returned, "total_tax").units();
                boolean included = order == null
                        ? fitsIncluded(tax, subtotal, item)
                        : order.get("taxes_included").isTrue();
                long quantity = returned.get("quantity").units();
                goods.add(Statement.line(ShopifyGoods.title(item), quantity, included ? subtotal - tax : subtotal));
            }
        }
        return goods;
    }

    private Payload itemOf(Payload returned) {
        Payload item = returned.get("line_item");
        String id = lineId(returned).text();
        if (item.isPresent() || order == null || id == null) {
            return item;
        }
        return order.get("line_items").list().stream()
                .filter(line -> line.get("id").is(id))
                .findFirst()
                .orElse(item);
    }

    /**
     * Only the order says whether prices include tax. Until it does, the rate tells: the tax is that share either of
     * the subtotal or of the subtotal less the tax.
     */
    private static boolean fitsIncluded(long tax, long subtotal, Payload item) {
        BigDecimal rate = item.get("tax_lines").list().stream()
                .map(line -> line.get("rate"))
                .filter(Payload::isPresent)
                .map(Payload::decimal)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
        long ifAdded = Money.units(Money.decimal(subtotal).multiply(rate));
        long ifIncluded = Money.units(Money.decimal(subtotal - tax).multiply(rate));
        return Math.abs(tax - ifIncluded) < Math.abs(tax - ifAdded);
    }

    /** They are in the buyer's currency, so inside an order they serve only when that is the shop's. */
    private List<Payload> payments() {
        String shopCurrency = order == null ? null : order.get("currency").text();
        return refund.get("transactions").list().stream()
                .filter(payment -> payment.get("kind").is("refund"))
                .filter(payment -> !payment.get("status").is("failure")
                        && !payment.get("status").is("error"))
                .filter(payment -> shopCurrency == null
                        || !payment.get("currency").isPresent()
                        || payment.get("currency").is(shopCurrency))
                .toList();
    }

    private List<Payload> returned() {
        return refund.get("refund_line_items").list();
    }

    private List<Payload> adjustments() {
        return refund.get("order_adjustments").list();
    }

    private static long sum(List<Payload> amounts) {
        return amounts.stream().mapToLong(each -> money(each, "amount").units()).reduce(0, Math::addExact);
    }
}
