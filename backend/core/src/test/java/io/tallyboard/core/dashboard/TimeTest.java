package io.tallyboard.core.dashboard;

import static io.tallyboard.core.dashboard.TestShop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.shard.IntakeCounts;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TimeTest {
    @Test
    void theDayTurnsAtTheShopsMidnight() {
        TestShop shop = new TestShop("Asia/Shanghai", "2026-11-10T16:00:01Z");

        shop.send(order("1", "2026-11-10T15:59:59Z", 10), order("2", "2026-11-10T16:00:00Z", 20));

        assertThat(shop.summary("2026-11-10", "2026-11-11").days())
                .extracting(Summary.Day::day, Summary.Day::gmv)
                .containsExactly(
                        tuple(LocalDate.of(2026, 11, 10), "10.00"), tuple(LocalDate.of(2026, 11, 11), "20.00"));
        assertThat(shop.dashboard().today().gmv()).isEqualTo("20.00");
        assertThat(shop.dashboard().minutes().get(59).sales5m()).isEqualTo("30.00");
    }

    @Test
    void aDayOfTwentyFiveHoursHasTwoSeparateHalfPastOnes() {
        TestShop shop = new TestShop("America/New_York", "2026-11-02T04:30:00Z");

        shop.send(
                order("1", "2026-11-01T05:30:00Z", 1),
                order("2", "2026-11-01T06:30:00Z", 2),
                order("3", "2026-11-02T04:30:00Z", 4));

        assertThat(shop.dashboard().day()).isEqualTo("2026-11-01");
        assertThat(shop.dashboard().today().gmv()).isEqualTo("7.00");
        Curve curve = shop.curve("2026-11-01");
        assertThat(curve.sales).hasSize(25 * 60);
        assertThat(curve.sales[90]).isEqualTo(10_000);
        assertThat(curve.sales[150]).isEqualTo(20_000);
    }

    @Test
    void anOrderDatedTomorrowMakesNoOtherLate() {
        TestShop shop = new TestShop("UTC", "2026-11-11T10:00:00Z");

        Receipt tomorrow = shop.send(order("future", "2026-11-12T10:00:00Z", 1));
        IntStream.range(0, 10).forEach(n -> shop.send(order("o" + n, "2026-11-11T10:00:00Z", 1)));

        assertThat(tomorrow.rejected().get(0).field()).isEqualTo("timestamp");
        assertThat(tomorrow.rejected().get(0).message()).contains("more than 5 minutes ahead");
        assertThat(shop.dashboard().intake()).isEqualTo(new IntakeCounts(10, 0, 1, 0));
    }

    @Test
    void importedOrdersCountTodayButAreNeitherLateNorRecent() {
        TestShop shop = new TestShop("UTC", "2026-11-11T14:00:00Z");
        shop.send(order("live", "now", "u", "Live", 5));

        IntStream.range(0, 3)
                .forEach(n -> shop.send(Source.IMPORT, order("i" + n, "2026-11-11T09:00:00Z", "u", "Imported", 9)));

        assertThat(shop.dashboard().today().orders()).isEqualTo(4);
        assertThat(shop.dashboard().topCategories()).containsExactly(new Dashboard.Sales("Live", "5.00"));
        assertThat(shop.dashboard().intake().late()).isZero();
        assertThat(shop.dashboardAt("2026-11-11T09:01:30Z").minutes().get(58).state())
                .isEqualTo("settled");
    }

    @Test
    void inSilenceAMinuteSettlesAndTheTopTenDrains() {
        TestShop shop = new TestShop("UTC", "2026-11-11T10:00:00Z");
        shop.send(order("1", "now", "u", "Food", 5));

        assertThat(shop.dashboardAt("2026-11-11T10:01:29.999Z")
                        .minutes()
                        .get(58)
                        .state())
                .isEqualTo("open");
        assertThat(shop.dashboardAt("2026-11-11T10:01:30Z").minutes().get(58).state())
                .isEqualTo("settled");
        assertThat(shop.dashboardAt("2026-11-11T10:29:59Z").topCategories()).hasSize(1);
        assertThat(shop.dashboardAt("2026-11-11T10:30:00Z").topCategories()).isEmpty();
    }

    @Test
    void anOrderAfterItsMinuteSettledCorrectsIt() {
        TestShop shop = new TestShop("UTC", "2026-11-11T10:01:30Z");

        shop.send(order("1", "2026-11-11T10:00:59Z", 5));

        assertThat(shop.dashboard().minutes().get(58).state()).isEqualTo("corrected");
        assertThat(shop.dashboard().minutes().get(58).sales()).isEqualTo("5.00");
        assertThat(shop.dashboard().intake().late()).isEqualTo(1);
    }

    @Test
    void anEditIsNotLateAndCorrectsItsMinuteOnlyIfItChangesIt() {
        TestShop shop = new TestShop("UTC", "2026-11-11T10:00:00Z");
        shop.send(order("1", "now", 5));
        shop.clockAt("2026-11-11T10:10:00Z");

        shop.send(order("1", "now", "5,'version':1"));
        assertThat(shop.dashboard().minutes().get(49).state()).isEqualTo("settled");

        shop.send(order("1", "now", "4,'version':2"));
        assertThat(shop.dashboard().minutes().get(49).state()).isEqualTo("corrected");
        assertThat(shop.dashboard().intake()).isEqualTo(new IntakeCounts(3, 0, 0, 0));
    }

    @Test
    void ordersOnBothSidesOfMidnightInOneBatchLandInTheirOwnDays() {
        TestShop shop = new TestShop("UTC", "2026-11-12T00:00:01Z");

        shop.send(IntStream.range(0, 20_000)
                .mapToObj(n -> order(
                        "o" + n,
                        n % 2 == 0 ? "2026-11-11T23:59:59.999Z" : "2026-11-12T00:00:00Z",
                        "u" + n / 2,
                        "c",
                        1 + n % 2))
                .toArray(String[]::new));

        assertThat(shop.summary("2026-11-11", "2026-11-12").days())
                .extracting(Summary.Day::gmv, Summary.Day::buyers)
                .containsExactly(tuple("10000.00", 10_000L), tuple("20000.00", 10_000L));
        assertThat(shop.dashboard().sessions().count()).isEqualTo(10_000);
    }
}
