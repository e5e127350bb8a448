package io.tallyboard.core.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.alert.Alert.Kind;
import io.tallyboard.core.alert.SimulatedShop.Raised;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlertRulesTest {
    private static final Instant NOON = Instant.parse("2026-11-11T12:00:00Z");
    private static final int DAY = 1440;

    @Test
    void aStopSaysSinceWhenAndHowManyOrdersAreMissing() {
        long[] orders = new long[60];
        Arrays.fill(orders, 40);
        OrderCurve history = new OrderCurve(ZoneOffset.UTC, minute(-60).getEpochSecond() / 60, List.of(orders));

        Alert alert = AlertRules.check(AlertState.CALM, history, minute(2)).alert();

        assertThat(alert).isEqualTo(new Alert("stopped-29906640", Kind.STOPPED, NOON, 0, 80, 2));
    }

    @Test
    void anEmptyServerAndOneWithOnlyOldDataAreCalm() {
        OrderCurve empty = new OrderCurve(ZoneOffset.UTC, minute(-60).getEpochSecond() / 60, List.of(new long[DAY]));
        assertThat(AlertRules.check(AlertState.CALM, empty, NOON)).isEqualTo(AlertState.CALM);

        SimulatedShop old = shop(9 * DAY, minute -> minute < -2 * DAY ? 60 : 0);
        assertThat(old.watch(NOON, minute(DAY), 60)).isEmpty();
    }

    @ParameterizedTest(name = "{0} minutes of history")
    @ValueSource(ints = {60, 9 * DAY})
    void anOutageIsOneAlertAndItsEndIsNone(int historyMinutes) {
        SimulatedShop shop = shop(historyMinutes, minute -> minute >= 0 && minute < 200 ? 0 : 60);

        assertThat(kinds(shop.watch(minute(-10), minute(200), 10))).containsExactly(Kind.STOPPED);
        assertThat(shop.active().minutes()).isEqualTo(200);
        assertThat(shop.watch(minute(200), minute(201), 10)).isEmpty();
        assertThat(shop.active()).isNull();
        assertThat(shop.watch(minute(201), minute(900), 10)).isEmpty();
    }

    @Test
    void aSecondOutageSoonAfterTheFirstIsRaisedToo() {
        SimulatedShop shop = shop(60, minute -> (minute >= 0 && minute < 40) || minute >= 43 ? 0 : 60);

        assertThat(kinds(shop.watch(NOON, minute(46), 10))).containsExactly(Kind.STOPPED, Kind.STOPPED);
    }

    @Test
    void aStrayOrderDoesNotEndABusyShopsStop() {
        SimulatedShop shop = shop(60, minute -> minute < 0 ? 200 : minute < 5 ? 0 : 0.5);

        assertThat(kinds(shop.watch(NOON, minute(30), 10))).containsExactly(Kind.STOPPED);
        assertThat(shop.active().observed()).isPositive();
    }

    @Test
    void aStopOutlastsADay() {
        SimulatedShop shop = shop(9 * DAY, minute -> minute < 0 ? 60 : 0);

        assertThat(kinds(shop.watch(NOON, minute(2 * DAY), 60))).containsExactly(Kind.STOPPED);
        assertThat(shop.active().since()).isEqualTo(NOON);
    }

    @ParameterizedTest(name = "{0} minutes of history")
    @ValueSource(ints = {60, 9 * DAY})
    void aRushIsOneAlertAndItsEndIsNoSlump(int historyMinutes) {
        SimulatedShop shop = shop(historyMinutes, minute -> minute >= 0 && minute < 40 ? 300 : 60);

        assertThat(kinds(shop.watch(minute(-10), minute(600), 10))).containsExactly(Kind.SURGE);
        assertThat(shop.active()).isNull();
    }

    @Test
    void aFallToAFifthIsASlumpUntilOrdersReturn() {
        SimulatedShop shop = shop(9 * DAY, minute -> minute >= 0 && minute < 30 ? 12 : 60);

        assertThat(kinds(shop.watch(minute(-10), minute(8), 10))).containsExactly(Kind.SLUMP);
        assertThat(shop.watch(minute(8), minute(38), 10)).isEmpty();
        assertThat(shop.active()).isNull();
    }

    @Test
    void blackFridayBecomesTheNewNormalAndAStopDuringItIsHeard() {
        SimulatedShop shop = shop(9 * DAY, minute -> minute < 0 ? 0.5 : minute < 300 ? 100 : 0);

        assertThat(kinds(shop.watch(minute(-10), minute(300), 10))).containsExactly(Kind.SURGE);
        assertThat(shop.active()).isNull();
        assertThat(kinds(shop.watch(minute(300), minute(303), 10))).containsExactly(Kind.STOPPED);
    }

    @Test
    void aStopInTheMiddleOfASurgeTakesItsPlace() {
        SimulatedShop shop = shop(60, minute -> minute < 0 ? 30 : minute < 10 ? 150 : 0);

        assertThat(kinds(shop.watch(NOON, minute(13), 10))).containsExactly(Kind.SURGE, Kind.STOPPED);
    }

    @Test
    void aShopWithFiftyOrdersADayHearsOfAStopWithinADay() {
        SimulatedShop shop = shop(9 * DAY, minute -> minute < 0 ? 50.0 / DAY : 0);

        assertThat(kinds(shop.watch(NOON, minute(DAY), 60))).containsExactly(Kind.STOPPED);
    }

    @Test
    void aShopThatFailsToOpenHearsOfIt() {
        SimulatedShop shop = shop(9 * DAY, minute -> minute < 0 && Math.floorMod((int) minute, DAY) < 480 ? 30 : 0);

        assertThat(shop.watch(minute(-DAY), minute(-1), 30)).isEmpty();
        assertThat(kinds(shop.watch(NOON, minute(5), 10))).containsExactly(Kind.STOPPED);
    }

    /** A shop whose orders a minute depend on the minutes since noon. */
    private static SimulatedShop shop(int historyMinutes, DoubleUnaryOperator rate) {
        return new SimulatedShop(
                1,
                minute(-historyMinutes),
                minute(2 * DAY),
                time -> rate.applyAsDouble((time.getEpochSecond() - NOON.getEpochSecond()) / 60.0));
    }

    private static Instant minute(long sinceNoon) {
        return NOON.plusSeconds(60 * sinceNoon);
    }

    private static List<Kind> kinds(List<Raised> raised) {
        return raised.stream().map(each -> each.alert().kind()).toList();
    }
}
