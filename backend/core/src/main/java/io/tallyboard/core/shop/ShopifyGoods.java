package io.tallyboard.core.shop;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The lines of a Shopify order: in the shop's currency, after discounts, and without tax. */
final class ShopifyGoods {
    static final AllowList MONEY_SET = AllowList.of().with(AllowList.of("amount", "currency_code"), "shop_money");
    static final AllowList LINE_FIELDS = AllowList.of(
                    "id", "title", "name", "product_id", "quantity", "current_quantity", "price", "total_discount")
            .with(AllowList.of(), "gift_card", "tip_payment_gateway")
            .with(MONEY_SET, "price_set", "total_discount_set")
            .with(AllowList.of("amount").with(MONEY_SET, "amount_set"), "discount_allocations")
            .with(AllowList.of("price", "rate").with(MONEY_SET, "price_set"), "tax_lines");

    private ShopifyGoods() {}

    static List<Event.Line> of(Payload order) {
        List<Payload> items = order.get("line_items").required().list();
        List<Event.Line> priced = Statement.less(
                unallocatedDiscount(order, items),
                items.stream().map(ShopifyGoods::priced).toList());
        Map<String, Long> refunded = refundedQuantities(order);
        List<Event.Line> goods = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            Payload item = items.get(i);
            if (!isGoods(item)) {
                continue;
            }
            long tax = order.get("taxes_included").isTrue() ? sum(item.get("tax_lines"), "price") : 0;
            long amount = priced.get(i).amount() - tax;
            long ordered = priced.get(i).quantity();
            // Units that are gone, though neither refunded nor cancelled, were edited out of the sale.
            long sold = ordered;
            if (item.get("current_quantity").isPresent()
                    && !order.get("cancelled_at").isPresent()) {
                long kept = item.get("current_quantity").units();
                sold = Math.min(
                        ordered, kept + refunded.getOrDefault(item.get("id").text(), 0L));
            }
            goods.add(Statement.line(title(item), sold, share(amount, sold, ordered)));
        }
        return goods;
    }

    /** Shopify's sales leave out gift cards, which count when they are spent, and tips. */
    static boolean isGoods(Payload item) {
        boolean tip = item.node().has("tip_payment_gateway")
                || (item.get("title").is("Tip") && !item.get("product_id").isPresent());
        return !tip && !item.get("gift_card").isTrue();
    }

    static Payload title(Payload item) {
        return item.get("title").or(item.get("name"));
    }

    /** An amount in the shop's currency. The plain field is sometimes in the buyer's. */
    static Payload money(Payload holder, String name) {
        Payload inShopMoney = holder.get(name + "_set").get("shop_money").get("amount");
        return inShopMoney.isPresent() ? inShopMoney : holder.get(name);
    }

    static Payload currency(Payload holder, String name) {
        return holder.get(name + "_set").get("shop_money").get("currency_code");
    }

    private static Event.Line priced(Payload item) {
        long quantity = item.get("quantity").required().units();
        long price = money(item, "price").required().units();
        long listed = Money.units(Money.decimal(price).multiply(Money.decimal(quantity)));
        long discount = isAllocated(item)
                ? sum(item.get("discount_allocations"), "amount")
                : money(item, "total_discount").units();
        return Statement.line(title(item), quantity, listed - discount);
    }

    /** An order made through the API may have a discount that only its subtotal shows. */
    private static long unallocatedDiscount(Payload order, List<Payload> items) {
        Payload subtotal = money(order, "subtotal_price");
        if (!subtotal.isPresent() || items.stream().anyMatch(ShopifyGoods::isAllocated)) {
            return 0;
        }
        long listed = Statement.sum(items.stream().map(ShopifyGoods::priced).toList());
        return Math.min(money(order, "total_discounts").units(), listed - subtotal.units());
    }

    private static boolean isAllocated(Payload item) {
        return !item.get("discount_allocations").list().isEmpty();
    }

    private static Map<String, Long> refundedQuantities(Payload order) {
        Map<String, Long> byLine = new HashMap<>();
        for (Payload refund : order.get("refunds").list()) {
            for (Payload returned : refund.get("refund_line_items").list()) {
                byLine.merge(
                        ShopifyRefund.lineId(returned).text(),
                        returned.get("quantity").units(),
                        Math::addExact);
            }
        }
        return byLine;
    }

    private static long sum(Payload list, String name) {
        return list.list().stream().mapToLong(each -> money(each, name).units()).reduce(0, Math::addExact);
    }

    private static long share(long amount, long part, long whole) {
        if (part == whole || whole == 0) {
            return amount;
        }
        BigDecimal scaled = Money.decimal(amount).multiply(BigDecimal.valueOf(part));
        return Money.units(scaled.divide(BigDecimal.valueOf(whole), 2, RoundingMode.HALF_EVEN));
    }
}
