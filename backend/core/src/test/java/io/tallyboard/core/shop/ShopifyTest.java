package io.tallyboard.core.shop;

import static io.tallyboard.core.shop.Calls.money;
import static io.tallyboard.core.shop.Calls.returned;
import static io.tallyboard.core.shop.Calls.shopify;
import static io.tallyboard.core.shop.Calls.shopifyLine;
import static io.tallyboard.core.shop.Calls.shopifyOrder;
import static io.tallyboard.core.shop.Calls.shopifyRefund;
import static io.tallyboard.core.shop.Calls.zoned;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.shop.Books.Call;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShopifyTest {
    private static final String TEA = shopifyLine(1, "Tea", 4, "25.00", "");
    private static final String TEA_WITH_VAT =
            shopifyLine(1, "Tea", 4, "30.00", ",'tax_lines':[{'rate':0.2," + money("price", "20.00") + "}]");

    @Test
    void anOrderIsItsGoodsInShopMoneyAtTheTimeItWasProcessed() {
        Event order =
                Books.after(order(1, TEA, ",'customer':{'id':42}")).orders().get(0);

        assertThat(order.orderId()).isEqualTo("5900000000000000001");
        assertThat(order.time()).isEqualTo(Instant.parse("2024-11-01T15:00:00Z").toEpochMilli());
        assertThat(order.userId()).isEqualTo("42");
        assertThat(order.lines()).containsExactly(new Event.Line(null, "Tea", 4 * Money.ONE, 100 * Money.ONE));
    }

    @Test
    void theSubtotalIsAlreadyAfterDiscounts() {
        String sums = ",'subtotal_price':'90.00','total_discounts':'10.00'";
        String allocated =
                shopifyLine(1, "Tea", 4, "25.00", ",'discount_allocations':[{" + money("amount", "10.00") + "}]");

        assertThat(Books.after(order(1, allocated, sums)).net()).isEqualTo("90.00");
        assertThat(Books.after(order(1, TEA, sums)).net()).isEqualTo("90.00");
    }

    @Test
    void freeShippingIsNoDiscountOnGoods() {
        Call call = order(1, TEA, ",'subtotal_price':'100.00','total_discounts':'5.00'");

        assertThat(Books.after(call).net()).isEqualTo("100.00");
    }

    @Test
    void taxIsTakenOutOnlyWherePricesIncludeIt() {
        assertThat(Books.after(order(1, TEA_WITH_VAT, ",'taxes_included':true")).net())
                .isEqualTo("100.00");
        assertThat(Books.after(order(1, TEA_WITH_VAT, ",'taxes_included':false"))
                        .net())
                .isEqualTo("120.00");
    }

    @Test
    void giftCardsTipsAndTestsAreNotSales() {
        String card = shopifyLine(2, "Card", 1, "50.00", ",'gift_card':true");
        String tip = shopifyLine(3, "Pourboire", 1, "3.00", ",'tip_payment_gateway':null");
        String testPayment = returned(TEA, 1, "25.00", "0") + ",'transactions':[{'kind':'refund','test':true}]";

        assertThat(Books.after(order(1, TEA + "," + card + "," + tip, "")).net())
                .isEqualTo("100.00");
        for (Call call : List.of(
                order(1, card, ""),
                refund(shopifyRefund(9, 2, returned(card, 1, "50.00", "0"))),
                refund(shopifyRefund(9, 2, testPayment)),
                shopify("orders/create", shopifyOrder(1, TEA, "").replace("'test':false", "'test':true")),
                shopify("customers/create", "{'id':1}"))) {
            assertThat(call.translate().events()).isEmpty();
        }
    }

    @Test
    void oneOrderUnderThreeTopicsIsOneOrder() {
        Books books = Books.after(shopify("orders/paid", shopifyOrder(1, TEA, "")));

        assertThat(books.take(shopify("orders/create", shopifyOrder(1, TEA, "")))
                        .duplicates())
                .isEqualTo(1);
        books.take(order(2, TEA, ""));
        assertThat(books.orders()).hasSize(1);
    }

    @Test
    void anEditReplacesTheOrderEvenWithinOneSecond() {
        Call edited = order(1, TEA + "," + shopifyLine(2, "Mug", 1, "8.00", ""), "");
        Call lowered = order(2, shopifyLine(1, "Tea", 4, "25.00", ",'current_quantity':1"), "");

        assertThat(Books.after(edited, order(1, TEA, "")).net()).isEqualTo("108.00");
        assertThat(Books.after(lowered, edited).net()).isEqualTo("25.00");
    }

    @Test
    void aRefundCountsOnceWithoutItsTaxHoweverItComes() {
        String refund = shopifyRefund(9, 3, returned(TEA_WITH_VAT, 1, "30.00", "5.00"));
        String line = TEA_WITH_VAT.replace("'quantity':4", "'quantity':4,'current_quantity':3");
        Call inside = order(3, line, ",'taxes_included':true,'refunds':[" + refund + "]");

        assertThat(Books.after(refund(refund)).refundsByDay()).isEqualTo(Map.of(3, "25.00"));
        assertThat(Books.after(refund(refund), inside).net()).isEqualTo("75.00");
        assertThat(Books.after(inside, refund(refund)).net()).isEqualTo("75.00");
    }

    @Test
    void aRefundWithNoLinesTakesNoMoreThanTheGoods() {
        String adjusted = ",'order_adjustments':[{'kind':'refund_discrepancy'," + money("amount", "-115.00") + "}]";
        String paidOnly = ",'transactions':[{'kind':'refund','status':'success','amount':'115.00','currency':'USD'}]";

        for (String money : List.of(adjusted, paidOnly)) {
            assertThat(Books.after(refund(shopifyRefund(9, 3, money)), order(1, TEA, ""))
                            .net())
                    .isEqualTo("0.00");
        }
    }

    @Test
    void aRefundOfShippingTakesNoGoods() {
        String shipping = ",'refund_shipping_lines':[{'id':1}],'transactions':[{'kind':'refund','amount':'5.00'}]";

        assertThat(Books.after(order(1, TEA, ""), refund(shopifyRefund(9, 3, shipping)))
                        .net())
                .isEqualTo("100.00");
    }

    @Test
    void aCancellationTakesWhatEarlierRefundsLeftAndLaterOnesNothing() {
        Books books = Books.after(
                order(5, TEA, ",'cancelled_at':'" + zoned(5) + "'"),
                refund(shopifyRefund(9, 3, returned(TEA, 1, "25.00", "0"))),
                refund(shopifyRefund(10, 7, returned(TEA, 3, "75.00", "0"))));

        assertThat(books.salesByDay()).isEqualTo(Map.of(1, "100.00"));
        assertThat(books.refundsByDay()).isEqualTo(Map.of(3, "25.00", 5, "75.00"));
    }

    @Test
    void theShopsRefundsTakeThePlaceOfAnImportedSum() {
        Books books = new Books();
        Event sale = order(1, TEA, "").translate().events().get(0);
        List<Event.Line> sum = List.of(new Event.Line(null, null, Money.ONE, 25 * Money.ONE));
        Event imported = new Event(EventType.REFUND, sale.orderId(), "sum", sale.time(), null, null, sum, Map.of());
        books.record(Submission.of(List.of(imported), Books.RULES, Source.IMPORT, Books.NOW));

        books.take(order(3, TEA, ",'refunds':[" + shopifyRefund(9, 3, returned(TEA, 1, "25.00", "0")) + "]"));

        assertThat(books.refundsByDay()).isEqualTo(Map.of(3, "25.00"));
    }

    private static Call order(int updatedDay, String lines, String more) {
        return shopify("orders/updated", shopifyOrder(updatedDay, lines, more));
    }

    private static Call refund(String json) {
        return shopify("refunds/create", json);
    }
}
