package io.tallyboard.core.shop;

import static io.tallyboard.core.shop.Calls.woo;
import static io.tallyboard.core.shop.Calls.wooRefund;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Pseudonyms;
import io.tallyboard.core.shop.Books.Call;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WooCommerceTest {
    private static final Call PAID = woo(1, "processing", 2, 2, "100.00");

    @Test
    void anOrderIsItsLinesTotalsAtTheTimeOfPayment() {
        Event order = Books.after(PAID).orders().get(0);

        assertThat(order.orderId()).isEqualTo("shop.example#1");
        assertThat(order.time()).isEqualTo(Instant.parse("2024-11-02T10:00:00Z").toEpochMilli());
        assertThat(order.userId()).isEqualTo(new Pseudonyms(Books.KEY).of("Buyer@Example.com"));
        assertThat(order.lines()).containsExactly(new Event.Line(null, "Tea", 2 * Money.ONE, 100 * Money.ONE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pending", "failed", "checkout-draft", "cancelled", "trash"})
    void anOrderThatWasNeverPaidIsNeitherSaleNorRefund(String status) {
        Books books = Books.after(woo(1, "pending", 0, 1, "100.00"), woo(1, status, 0, 2, "100.00"));

        assertThat(books.orders()).isEmpty();
        assertThat(books.refundsByDay()).isEmpty();
    }

    @Test
    void aPaymentAfterAFailedTryCountsInFull() {
        assertThat(Books.after(woo(1, "failed", 0, 1, "100.00"), PAID).net()).isEqualTo("100.00");
    }

    @Test
    void aCancelledCashOnDeliveryOrderIsTakenBackOnItsOwnDay() {
        Call placed = woo(1, "processing", 0, 1, "100.00");
        Call cancelled = woo(1, "cancelled", 0, 3, "100.00");

        for (Books books : new Books[] {Books.after(placed, cancelled), Books.after(cancelled, placed)}) {
            assertThat(books.salesByDay()).isEqualTo(Map.of(1, "100.00"));
            assertThat(books.refundsByDay()).isEqualTo(Map.of(3, "100.00"));
        }
    }

    @Test
    void aRefundOfGoodsTaxAndShippingTakesBackTheGoods() {
        Books books = Books.after(PAID, woo(1, "refunded", 2, 5, "100.00", wooRefund(9, "115.00")));

        assertThat(books.net()).isEqualTo("0.00");
    }

    @Test
    void aRefundByStatusAndByRecordCountsOnce() {
        Books books = new Books();
        for (int id = 1; id <= 5; id++) {
            books.take(woo(id, "completed", 2, 2, "20.00"));
        }
        books.take(woo(3, "refunded", 2, 4, "20.00"));
        books.take(woo(3, "refunded", 2, 4, "20.00", wooRefund(9, "20.00")));

        assertThat(books.net()).isEqualTo("80.00");
    }

    @Test
    void aRefundKeepsTheEarliestTimeThatShowedIt() {
        Books books = Books.after(
                woo(1, "completed", 2, 9, "100.00", wooRefund(10, "90.00"), wooRefund(9, "30.00")),
                woo(1, "completed", 2, 4, "100.00", wooRefund(9, "30.00")));

        assertThat(books.refundsByDay()).isEqualTo(Map.of(4, "30.00", 9, "70.00"));
    }

    @Test
    void aRefundsTaxIsLeftOutWhereItIsGiven() {
        String refund = "{'id':9,'total':'-55.00','total_tax':'-5.00'}";

        assertThat(Books.after(woo(1, "completed", 2, 4, "100.00", refund)).net())
                .isEqualTo("50.00");
    }

    @Test
    void payingBackACancelledOrderTakesNothingMore() {
        Books books = Books.after(
                PAID, woo(1, "cancelled", 2, 3, "100.00"), woo(1, "refunded", 2, 6, "100.00", wooRefund(9, "115.00")));

        assertThat(books.refundsByDay()).isEqualTo(Map.of(3, "100.00"));
    }

    @Test
    void aDeletedRefundAndAReopenedOrderAreGivenBack() {
        Call reopened = woo(1, "processing", 2, 6, "100.00");
        Call cancelled = woo(1, "cancelled", 2, 3, "100.00", wooRefund(9, "30.00"));

        assertThat(Books.after(cancelled, reopened).net()).isEqualTo("100.00");
        assertThat(Books.after(reopened, cancelled).net()).isEqualTo("100.00");
    }

    @Test
    void twoSitesOrdersWithOneNumberAreTwoOrders() {
        Call elsewhere = new Call(Shop.WOOCOMMERCE, "order.created", "https://other.example/", PAID.json());
        Call sameSite = new Call(Shop.WOOCOMMERCE, "order.created", "http://WWW.shop.example", PAID.json());

        assertThat(Books.after(PAID, elsewhere, sameSite).net()).isEqualTo("200.00");
    }

    @Test
    void namesAreDecodedAndNegativeLinesAreDiscounts() {
        Event order = Books.after(woo("""
                {'id':1,'status':'completed','currency':'eur','customer_id':4,'date_created_gmt':'2024-11-01T10:00:00',
                 'line_items':[{'name':'Tea &amp; Pen&notebook &#8211; &#036;5','quantity':1,'total':'30.00'},
                               {'name':'Voucher','quantity':1,'total':'-10.00'}]}""")).orders().get(0);

        assertThat(order.userId()).isEqualTo("shop.example#4");
        assertThat(order.lines())
                .containsExactly(new Event.Line(null, "Tea & Pen&notebook – $5", Money.ONE, 22 * Money.ONE));
    }

    @Test
    void whatCannotBeReadIsNamed() {
        assertThatThrownBy(() -> woo(1, "completed", 2, 2, "1,00").translate())
                .hasMessageStartingWith("line_items[0].total: must be a decimal number");
        assertThatThrownBy(() -> woo("{'code':'woocommerce_rest_cannot_view'}").translate())
                .hasMessage("id: is required");
        assertThatThrownBy(() -> woo("<order/>").translate()).hasMessageContaining("format must be JSON");
    }

    @Test
    void nothingThatNamesTheBuyerIsKeptWhateverTheShape() {
        for (Call call : new Call[] {
            woo(1, "completed", 2, 2, "1", wooRefund(9, "1")),
            woo("{'id':{'n':'Firstname'},'billing':'Firstname','line_items':['Firstname',['Firstname']]}"),
            woo("{'billing':{'email':['buyer@example.com']},'Firstname':1}"),
            woo("['Firstname']"),
            woo("{'id':1,'billing':{'first_name':'Firstname'"),
            woo("name=Firstname&email=buyer@example.com")
        }) {
            assertThat(call.delivery().body().toString()).doesNotContain("Firstname", "@", "Street");
        }
    }
}
