package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.files.group.Sequence;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How rows become orders and refunds. */
class RowsTest {
    @Test
    void rowsOfOneIdAreOneOrderWithItsFirstRowsTimeAndBuyer() {
        Read read = Read.text("""
                order id,date,customer id,amount
                A,2024-01-02 10:00,ann,10
                B,2024-01-01 09:00,bob,1
                A,2024-01-01 08:00,eve,10
                A,,,10
                """);

        assertThat(read.amounts()).containsExactly("B 1.00", "A 30.00");
        assertThat(read.events().get(1).userId()).isEqualTo("ann");
    }

    @Test
    void eventsCanComeInTheOrderTheyWereWritten() {
        byte[] file = "id,date,amount\nA,2024-01-03,1\nB,2024-01-01,2\nA,2024-01-02,4".getBytes(UTF_8);

        assertThat(Read.bytes(file, Read.inUtc(), null, Sequence.AS_WRITTEN).amounts())
                .containsExactly("A 5.00", "B 2.00");
    }

    @Test
    void negativeRowsAreRefundsAtTheirOwnTimesAndZeroIsAnOrder() {
        Read read = Read.text("""
                order id,date,quantity,price
                A,2024-01-01,3,10
                A,2024-01-02,-1,10
                A,2024-01-02,1,-5
                A,2024-01-03,-1,10
                B,2024-01-04,-9,0.0
                """);

        assertThat(read.amounts()).containsExactly("A 30.00", "A -15.00", "A -10.00", "B 0.00");
    }

    @Test
    void rowsWithoutIdsKeepThemInAnOverlappingExportSavedAnotherWay() {
        List<String> first = Read.text("date,product,amount\n2024-01-13,Tea,5\n2024-01-13,Tea,5")
                .amounts();
        List<String> second = Read.text("Date;Product;Amount\n" + "13.01.2024;Tea;5,00\n".repeat(3))
                .amounts();

        assertThat(second).hasSize(3).doesNotHaveDuplicates().containsAll(first);
    }

    @Test
    void titlesRepeatedHeadersTotalsAndFootersAreNotOrders() {
        Read read = Read.text("""
                Sales report, January
                Date,2024-02-01

                 ORDER NO , Date ,Total
                A1,2024-01-01,5
                Subtotal,2024-01-01,5
                ,,
                Order No,Date,Total
                A2,2024-01-02,7
                合计,,12
                ,,12
                Printed on: 1 February
                """);

        assertThat(read.amounts()).containsExactly("A1 5.00", "A2 7.00");
        assertThat(read.refusals()).isEmpty();
        assertThat(read.notes()).contains("Totals rows and footers left out: 4");
    }

    @Test
    void aBadRowIsReportedWithItsLineAndTheOthersLoad() {
        Read read = Read.text("""
                id,date,product,amount
                1,2024-01-01,"Two
                lines",1
                2,2024-01-01,Tea, green,2
                3,2024-01-01,Tea,
                ,,,4
                5,,Tea,5
                6,2024-01-01,Tea,6
                """);

        assertThat(read.refused()).containsExactly("4 row", "5 amount", "6 timestamp", "7 timestamp");
        assertThat(read.amounts()).containsExactly("1 1.00", "6 6.00");
    }

    @Test
    void anUnquotedThousandsMarkIsNotHiddenByAnEmptyLastColumn() {
        Read shifted = Read.text("id,date,amount,note\n1,2024-01-01,1,234.50,\n2,2024-01-01,2,\n3,2024-01-01,3,");
        Read allEndInASeparator = Read.text("id,date,amount\n1,2024-01-01,1,\n2,2024-01-01,2,");

        assertThat(shifted.refused()).containsExactly("2 row");
        assertThat(allEndInASeparator.amounts()).containsExactly("1 1.00", "2 2.00");
    }

    @Test
    void twoMoneyColumnsStopTheRunUntilOneIsMapped() {
        String file = "id,date,quantity,price,Subtotal,Total\n1,2024-01-01,2,4,9,10";

        assertThatThrownBy(() -> Read.text(file)).hasMessageContainingAll("Subtotal", "Total", "--map amount=");
        assertThat(Read.text(file, Read.inUtc().map("amount=total")).amounts()).containsExactly("1 10.00");
        assertThat(Read.text(file, Read.inUtc().map("unit_price=price")).amounts())
                .containsExactly("1 8.00");
        assertThatThrownBy(() -> Read.text(file, Read.inUtc().map("amount=Sum")))
                .hasMessageContaining("no column \"Sum\"");
    }

    @Test
    void anOrdersTotalRepeatedOnItsRowsIsNotAddedUpInSilence() {
        String file =
                "id,date,product,Order Total\n1,2024-01-01,Tea,9\n1,2024-01-01,Mug,9\n2,2024-01-02,Tea,7\n2,2024-01-02,Pot,7";

        assertThatThrownBy(() -> Read.text(file)).hasMessageContaining("--map order_total=");
        assertThat(Read.text(file, Read.inUtc().map("order_total=Order Total")).amounts())
                .containsExactly("1 9.00", "2 7.00");
        assertThat(Read.text(file, Read.inUtc().map("amount=Order Total")).amounts())
                .containsExactly("1 18.00", "2 14.00");
    }

    @Test
    void statusAndRefundColumnsAreReadOnlyWhenAskedFor() {
        String file = "id,date,amount,Status,Refunded\n1,2024-01-01,10,Paid,4\n2,2024-01-02,20,void,0";

        assertThat(Read.text(file).amounts()).containsExactly("1 10.00", "2 20.00");
        assertThat(Read.text(file).notes()).contains("passed over: \"Status\", \"Refunded\"");
        assertThat(Read.text(file, Read.inUtc().where("status!=paid")).amounts())
                .containsExactly("2 20.00");
        assertThat(Read.text(file, Read.inUtc().where("status=paid").map("refund=Refunded"))
                        .amounts())
                .containsExactlyInAnyOrder("1 10.00", "1 -4.00");
    }

    @Test
    void onlyHarmlessColumnsAndThoseAskedForAreStored() {
        String file = "id,date,amount,Customer Name,Street,Country,Load Time\n1,2024-01-01,5,Ann Lee,1 Main St,NO,87.5";

        assertThat(Read.text(file).events().get(0).attributes()).isEqualTo(Map.of("Country", "NO"));
        assertThat(Read.text(file, Read.inUtc().keep("load_time"))
                        .events()
                        .get(0)
                        .attributes())
                .isEqualTo(Map.of("Country", "NO", "load_time", new BigDecimal("87.5")));
    }
}
