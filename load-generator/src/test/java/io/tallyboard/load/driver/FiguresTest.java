package io.tallyboard.load.driver;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tallyboard.load.driver.Report.Difference;
import io.tallyboard.load.shop.Catalogue;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Product;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void theRecountSplitsAtTheShopsMidnight() {
        Product product = new Catalogue("USD").deal(new SplittableRandom(1));
        long midnight = Instant.parse("2026-11-10T16:00:00Z").toEpochMilli();
        Recount recount = new Recount(ZoneId.of("Asia/Shanghai"));
        Order last = new Order(1, midnight - 1, 42, List.of(new Line(product, 1)));
        recount.add(last);
        recount.add(new Order(2, midnight, 42, last.lines()));
        recount.add(new Order(3, midnight, 42, last.lines()));
        recount.add(last.refundAt(midnight));

        assertThat(recount.figures().against(new Figures(), new Figures()).recount())
                .containsEntry("2026-11-10 orders", "1")
                .containsEntry("2026-11-10 refunds", "0.00")
                .containsEntry("2026-11-11 orders", "2")
                .containsEntry("2026-11-11 buyers", "1")
                .containsEntry(
                        "2026-11-11 refunds",
                        BigDecimal.valueOf(product.priceCents(), 2).toPlainString());
    }

    @Test
    void theVerdictIsOnGrowthAndMissesNoCent() throws IOException {
        Figures recount = summary(2, "30.00");
        Figures before = summary(5, "100.125");

        assertThat(recount.against(before, summary(7, "130.125")).exact()).isTrue();
        assertThat(recount.against(before, summary(7, "130.115")).differences())
                .containsExactly(
                        new Difference("2026-11-11 gmv", "30.00", "29.990"),
                        new Difference("Food sales", "30.00", "29.990"));
    }

    @Test
    void aDayThatOnlyTheServerHasIsADifference() throws IOException {
        assertThat(new Figures().against(new Figures(), summary(1, "5.00")).exact())
                .isFalse();
    }

    private static Figures summary(int orders, String gmv) throws IOException {
        return Figures.of(new ObjectMapper().readTree("""
                {"days":[{"day":"2026-11-11","orders":%d,"buyers":%d,"gmv":"%s","refunds":"0.00"}],
                 "categories":[{"name":"Food","sales":"%s"}]}
                """.formatted(orders, orders, gmv, gmv)));
    }
}
