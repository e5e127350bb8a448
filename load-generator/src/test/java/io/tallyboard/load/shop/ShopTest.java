package io.tallyboard.load.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.load.shop.Event.Activity;
import io.tallyboard.load.shop.Event.Line;
import io.tallyboard.load.shop.Event.Order;
import io.tallyboard.load.shop.Event.Refund;
import io.tallyboard.load.shop.Shop.Delivery;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ShopTest {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");
    private static final long MIDNIGHT =
            LocalDate.of(2026, 11, 11).atStartOfDay(SHANGHAI).toEpochSecond() / 60;

    private final Shop shop = new Shop(1, SHANGHAI, "USD");

    @Test
    void aMinuteDependsOnTheSeedAlone() {
        Shop twin = new Shop(1, SHANGHAI, "USD");
        twin.deliveries(MIDNIGHT + 1);

        assertThat(ndjson(twin)).isEqualTo(ndjson(shop)).isNotEqualTo(ndjson(new Shop(2, SHANGHAI, "USD")));
    }

    @Test
    void theShopsOwnEveningIsBusyAndItsNightStillAlive() {
        int night = orders(hours(3, 5)).size();

        assertThat(night).isGreaterThan(5 * 120);
        assertThat(orders(hours(20, 22))).hasSizeGreaterThan(3 * night);
    }

    @Test
    void aDayHasAllThatARealShopSends() {
        List<Delivery> day = hours(0, 24);
        List<Order> orders = orders(day);
        List<Integer> buyers = orders.stream()
                .map(Order::user)
                .filter(user -> user != Event.GUEST)
                .toList();

        assertThat(orders)
                .hasSizeBetween(25_000, 45_000)
                .anyMatch(order -> order.lines().size() > 2);
        assertThat(orders.stream().map(Order::number).distinct().count()).isEqualTo(orders.size());
        assertThat(buyers.size()).as("guests").isLessThan(orders.size());
        assertThat(buyers.stream().distinct().count()).as("returning buyers").isLessThan(buyers.size() * 95L / 100);
        assertThat(day)
                .anyMatch(Delivery::retry)
                .anyMatch(delivery -> delivery.event() instanceof Refund)
                .anyMatch(delivery -> delivery.event() instanceof Activity)
                .anyMatch(delivery -> !delivery.retry()
                        && delivery.dueMillis() > delivery.event().timeMillis() + 90_000);
        assertThat(LongStream.range(MIDNIGHT, MIDNIGHT + 1440)
                        .filter(shop::hasFlashSale)
                        .count())
                .isEqualTo(6 * 20);
    }

    @Test
    void nothingIsDueBeforeItHappensOrBeforeTheLongestVisit() {
        for (long minute = MIDNIGHT; minute < MIDNIGHT + 1440; minute++) {
            long earliest = (minute - Shop.LONGEST_VISIT_MINUTES) * 60_000;
            assertThat(shop.deliveries(minute))
                    .allMatch(delivery -> delivery.dueMillis()
                            >= Math.max(earliest, delivery.event().timeMillis()));
        }
    }

    @Test
    void eventsAreWrittenAsTheApiTakesThem() {
        Line tea = new Line(new Product("Tea \"No. 1\"", "Food", 420), 3);
        Order order = new Order(7, 1_800_000_000_000L, 42, List.of(tea));
        Order guests = new Order(8, 1_800_000_000_001L, Event.GUEST, List.of(tea, tea));

        byte[] written = new EventWriter("A-", "u").ndjson(List.of(order, guests, order.refundAt(1_800_000_000_002L)));

        String line = "\"category\":\"Food\",\"product\":\"Tea \\\"No. 1\\\"\",\"quantity\":3,\"unit_price\":4.20";
        assertThat(new String(written, UTF_8).lines())
                .containsExactly(
                        "{\"order_id\":\"A-7\",\"user_id\":\"u42\"," + line + ",\"timestamp\":1800000000000}",
                        "{\"order_id\":\"A-8\",\"items\":[{" + line + "},{" + line + "}],\"timestamp\":1800000000001}",
                        "{\"type\":\"refund\",\"order_id\":\"A-7\",\"event_id\":\"r1\",\"amount\":12.60,"
                                + "\"timestamp\":1800000000002}");
    }

    private List<Delivery> hours(int from, int to) {
        return LongStream.range(MIDNIGHT + 60L * from, MIDNIGHT + 60L * to)
                .mapToObj(shop::deliveries)
                .flatMap(List::stream)
                .toList();
    }

    private static List<Order> orders(List<Delivery> deliveries) {
        return deliveries.stream()
                .filter(delivery -> !delivery.retry() && delivery.event() instanceof Order)
                .map(delivery -> (Order) delivery.event())
                .toList();
    }

    private static byte[] ndjson(Shop shop) {
        return new EventWriter("A-", "u")
                .ndjson(shop.deliveries(MIDNIGHT).stream().map(Delivery::event).toList());
    }
}
