package io.tallyboard.server.alerts;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.alert.Alert;
import io.tallyboard.core.alert.AlertRules;
import io.tallyboard.core.alert.AlertState;
import io.tallyboard.core.alert.OrderCurve;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Shop;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTrafficTest {
    private static final ZoneId ZONE = ZoneId.of("Europe/London");
    private static final long START = Instant.parse("2026-10-12T00:00:00Z").getEpochSecond() / 60;
    private static final int HISTORY = 8 * 1440;
    private static final int WEEK = 7 * 1440;

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void inAWeekOfTheDemoOnlyFlashSalesRaiseAlerts(long seed) {
        Shop shop = new Shop(seed, ZONE, "GBP");
        long[] orders = new long[HISTORY + WEEK];
        for (int minute = 0; minute < HISTORY; minute++) {
            orders[minute] = ordersIn(shop, START + minute);
        }
        Set<String> flashSales = new HashSet<>();
        Set<String> falseAlerts = new HashSet<>();
        AlertState state = AlertState.CALM;
        for (int minute = HISTORY; minute < orders.length; minute++) {
            orders[minute] = ordersIn(shop, START + minute);
            Instant lastSecond = Instant.ofEpochSecond((START + minute) * 60 + 59);
            state = AlertRules.check(state, new OrderCurve(ZONE, START, List.of(orders)), lastSecond);
            Alert alert = state.alert();
            if (alert != null && !flashSales.contains(alert.id())) {
                boolean real = alert.kind() == Alert.Kind.SURGE && shop.hasFlashSale(START + minute);
                (real ? flashSales : falseAlerts).add(alert.id());
            }
        }

        assertThat(falseAlerts).isEmpty();
        assertThat(flashSales).isNotEmpty();
    }

    private static long ordersIn(Shop shop, long minute) {
        return shop.deliveries(minute).stream()
                .filter(delivery -> !delivery.retry() && delivery.event() instanceof Order)
                .count();
    }
}
