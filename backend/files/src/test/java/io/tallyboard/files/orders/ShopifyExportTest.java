package io.tallyboard.files.orders;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tallyboard.core.event.Event;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShopifyExportTest {
    private static final String HEADER =
            "Name,Email,Financial Status,Currency,Subtotal,Shipping,Taxes,Total,Created at,"
                    + "Lineitem quantity,Lineitem name,Lineitem price,Lineitem requires shipping,Lineitem taxable,Billing Name,"
                    + "Refunded Amount,Id,Lineitem discount,Tax 1 Name\n";
    private static final String TIME = "2024-05-01 09:58:12 -0400";
    private static final String DISCOUNTED = HEADER
            + "#1001,ann@example.com,paid,USD,90.00,5.00,9.00,104.00," + TIME
            + ",2,Tea,30.00,true,true,Ann Lee,104.00,5001,0.00,\n"
            + "#1001,ann@example.com,,,,,,," + TIME + ",1,Mug,50.00,true,true,,,,10.00,\n";

    @Test
    void anOrderGoesByItsIdAndComesToItsGoodsAfterDiscounts() {
        Read read = Read.text(DISCOUNTED);

        Event order = read.events().get(0);
        assertThat(read.amounts()).containsExactly("5001 90.00");
        assertThat(order.lines())
                .extracting(Event.Line::product, Event.Line::amount)
                .containsExactly(tuple("Tea", 540_000L), tuple("Mug", 360_000L));
        assertThat(order.time()).isEqualTo(Instant.parse("2024-05-01T13:58:12Z").toEpochMilli());
        assertThat(order.userId()).isEqualTo("ann@example.com");
        assertThat(order.attributes()).isEmpty();
    }

    @Test
    void theMappingItPrintsReadsTheFileTheSameWay() {
        FileOptions options = Read.inUtc();
        Read.text(DISCOUNTED).mapping().forEach((field, column) -> options.map(field + "=" + column));

        assertThat(Read.text(DISCOUNTED, options).events())
                .isEqualTo(Read.text(DISCOUNTED).events());
    }

    @Test
    void optionsApplyToWholeOrders() {
        assertThat(Read.text(DISCOUNTED, Read.inUtc().where("Financial Status=paid"))
                        .events()
                        .get(0)
                        .lines())
                .hasSize(2);
        assertThat(Read.text(DISCOUNTED, Read.inUtc().where("Financial Status!=paid"))
                        .events())
                .isEmpty();
        assertThat(Read.text(DISCOUNTED, Read.inUtc().map("amount=Total")).amounts())
                .containsExactly("5001 104.00");
        assertThat(Read.text(DISCOUNTED, Read.inUtc().map("refund=Refunded Amount"))
                        .amounts())
                .containsExactlyInAnyOrder("5001 90.00", "5001 -90.00");
    }

    @Test
    void taxIncludedInPricesIsTakenOutButNotTheTaxOnShipping() {
        Read read = Read.text(HEADER
                + "#1,,paid,GBP,120.00,6.00,20.00,126.00," + TIME + ",1,Tea,120.00,true,true,,0,1,0,GB VAT 20%\n"
                + "#2,,paid,GBP,120.00,6.00,21.00,126.00," + TIME + ",1,Tea,120.00,true,true,,0,2,0,GB VAT 20%\n");

        assertThat(read.amounts()).containsExactly("1 100.00", "2 100.00");
    }

    @Test
    void giftCardsAreNotSales() {
        Read read = Read.text(HEADER
                + "#1,,paid,USD,35.00,0,0,35.00," + TIME + ",1,Gift Card - $25,25.00,false,false,,0,1,0,\n"
                + "#1,,,,,,,,,1,Tea,10.00,true,true,,,,0,\n"
                + "#2,,paid,USD,25.00,0,0,25.00," + TIME + ",1,Gift Card - $25,25.00,false,false,,0,2,0,\n");

        assertThat(read.amounts()).containsExactly("1 10.00");
    }

    @Test
    void anExportWithoutIdSaysSo(@TempDir Path folder) throws IOException {
        for (String id : List.of(",Id,", ",Other,")) {
            Path path = Files.writeString(folder.resolve("orders.csv"), DISCOUNTED.replace(",Id,", id));
            try (OrderFile file = OrderFile.read(path, Read.inUtc(), null, Sequence.BY_TIME)) {
                assertThat(file.isShopifyExportWithoutId()).isEqualTo(id.equals(",Other,"));
            }
        }
    }
}
