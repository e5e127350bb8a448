package io.tallyboard.core.dashboard;

import static io.tallyboard.core.dashboard.TestShop.order;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.dashboard.Dashboard.Sales;
import io.tallyboard.core.dashboard.Dashboard.Share;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DashboardTest {
    private final TestShop shop = new TestShop("UTC", "2024-01-01T10:01:30Z");

    @Test
    void eightOrdersGiveTheFiguresThatSparkGives() {
        shop.send(
                order("1", "2024-01-01T09:30:00Z", "user1", "Electronics", 1000),
                order("2", "2024-01-01T09:31:00Z", "user2", "Clothing", 300),
                order("3", "2024-01-01T09:32:00Z", "user1", "Electronics", 1500),
                order("4", "2024-01-01T09:33:00Z", "user3", "Food", 80),
                order("5", "2024-01-01T09:34:00Z", "user2", "Clothing", 500),
                order("6", "2024-01-01T09:35:00Z", "user1", "Electronics", 800),
                order("7", "2024-01-01T10:00:00Z", "user4", "Electronics", 2000),
                order("8", "2024-01-01T10:01:00Z", "user5", "Food", 150));

        Dashboard dashboard = shop.dashboard();

        assertThat(dashboard.today()).isEqualTo(new Dashboard.Today("6330.00", 8, 5, 5, "791.25", "0.00", "6330.00"));
        assertThat(dashboard.topCategories())
                .containsExactly(
                        new Sales("Electronics", "4300.00"),
                        new Sales("Clothing", "500.00"),
                        new Sales("Food", "230.00"));
        assertThat(dashboard.categoryShares())
                .containsExactly(
                        new Share("Electronics", "5300.00", new BigDecimal("0.8373"), false),
                        new Share("Clothing", "800.00", new BigDecimal("0.1264"), false),
                        new Share("Food", "230.00", new BigDecimal("0.0363"), false));
        assertThat(dashboard.sessions()).isEqualTo(new Dashboard.Sessions(5, 2, 96.0, 1.6));
        Dashboard.Minute last = dashboard.minutes().get(59);
        assertThat(last.sales5m()).isEqualTo("2150.00");
        assertThat(last.sales60m()).isEqualTo("6330.00");
        assertThat(last.state()).isEqualTo("open");
    }

    @Test
    void pastOneHundredCategoriesTheTailIsOneRow() {
        shop.send(IntStream.rangeClosed(1, 103)
                .mapToObj(n -> order("o" + n, "now", "u", "category " + n, n))
                .toArray(String[]::new));

        Dashboard dashboard = shop.dashboard();

        assertThat(dashboard.categoryShares()).hasSize(101);
        assertThat(dashboard.categoryShares().get(100).rest()).isTrue();
        assertThat(dashboard.categoryShares().get(100).sales()).isEqualTo("6.00");
        assertThat(dashboard.categoryShares().stream().map(Share::share).reduce(BigDecimal.ZERO, BigDecimal::add))
                .isEqualByComparingTo("1");
    }

    @Test
    void aGuestIsInEverySumButInNoCountOfUsers() {
        shop.send(order("1", "now", 10), "{'type':'activity','timestamp':'now','user_id':'browser'}");

        assertThat(shop.dashboard().today()).isEqualTo(new Dashboard.Today("10.00", 1, 0, 1, "10.00", "0.00", "10.00"));
        assertThat(shop.dashboard().sessions().count()).isEqualTo(1);
    }

    @Test
    void aPauseOfExactlyFiveMinutesDoesNotEndASession() {
        shop.send(
                order("1", "2024-01-01T09:00:00Z", "u", "Food", 1),
                order("2", "2024-01-01T09:05:00Z", "u", "Food", 1),
                order("3", "2024-01-01T09:10:00.001Z", "u", "Food", 1));

        assertThat(shop.dashboard().sessions()).isEqualTo(new Dashboard.Sessions(2, 0, 150.0, 1.5));
    }

    @Test
    void theCatalogueReachesOrdersAlreadyStored() {
        shop.send(
                "{'order_id':1,'timestamp':'now','product':'Tea','amount':4}",
                "{'order_id':2,'timestamp':'now','product':'Tea','category':'Gifts','amount':3}",
                "{'order_id':3,'timestamp':'now','product':'Mug','amount':2}");

        shop.useCatalogue(Map.of("Tea", "Food"));

        assertThat(shop.dashboard().topCategories())
                .containsExactly(
                        new Sales("Food", "4.00"), new Sales("Gifts", "3.00"), new Sales("Uncategorised", "2.00"));
        assertThat(shop.dashboard().topProducts()).containsExactly(new Sales("Tea", "7.00"), new Sales("Mug", "2.00"));
        assertThat(shop.dashboardOf("Food").topProducts()).containsExactly(new Sales("Tea", "4.00"));
        assertThat(shop.dashboardOf("Food").minutes().get(59).sales()).isEqualTo("4.00");
    }
}
