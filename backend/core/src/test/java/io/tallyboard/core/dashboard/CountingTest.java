package io.tallyboard.core.dashboard;

import static io.tallyboard.core.dashboard.TestShop.order;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tallyboard.core.event.Source;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.shard.TimeRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CountingTest {
    private final TestShop shop = new TestShop("UTC", "2026-11-11T12:00:00Z");

    @Test
    void jsonNumbersAddUpToTheCent() {
        shop.send(order("1", "now", 17.08), order("2", "now", 19.99), order("3", "now", 4.56));

        assertThat(gmv()).isEqualTo("41.63");
    }

    @Test
    void theHighestVersionCountsWhicheverComesFirst() {
        shop.send("{'order_id':1,'timestamp':'now','amount':80,'version':2}");

        Receipt older = shop.send("{'order_id':1,'timestamp':'now','amount':100,'version':1}", order("1", "now", 7));

        assertThat(older.duplicates()).isEqualTo(2);
        assertThat(shop.dashboard().today().orders()).isEqualTo(1);
        assertThat(gmv()).isEqualTo("80.00");
    }

    @Test
    void anEditTimedNowKeepsTheStoredTime() {
        shop.send(order("1", "2026-11-10T08:00:00Z", 100));

        shop.send("{'order_id':1,'timestamp':'now','amount':80,'version':0}");

        assertThat(shop.summary("2026-11-10", "2026-11-10").gmv()).isEqualTo("80.00");
        assertThat(gmv()).isEqualTo("0.00");
    }

    @Test
    void anOrderDiscountIsSpreadToTheCent() {
        shop.send("{'order_id':1,'timestamp':'now','order_discount':10,'items':"
                + "[{'category':'A','amount':10},{'category':'B','amount':10},{'amount':10}]}");

        assertThat(gmv()).isEqualTo("20.00");
        assertThat(shop.dashboard().categoryShares())
                .extracting(
                        Dashboard.Share::name,
                        Dashboard.Share::sales,
                        share -> share.share().toString())
                .containsExactly(
                        tuple("B", "6.67", "0.3335"),
                        tuple("Uncategorised", "6.67", "0.3335"),
                        tuple("A", "6.66", "0.3330"));
    }

    @Test
    void aRefundIsBookedOnceOnItsOwnDayEvenBeforeItsOrder() {
        String refund = "{'type':'refund','order_id':1,'timestamp':'2026-11-11T09:00:00Z','amount':30}";

        shop.send(refund, order("1", "2026-11-04T09:00:00Z", 100), refund);

        assertThat(shop.summary("2026-11-01", "2026-11-30").days())
                .extracting(Summary.Day::gmv, Summary.Day::refunds, Summary.Day::net)
                .containsExactly(tuple("100.00", "0.00", "100.00"), tuple("0.00", "30.00", "-30.00"));
    }

    @Test
    void aRetryWithinAnHourIsADuplicateAndAReusedIdIsRefused() {
        shop.send(order("1", "2026-11-11T09:00:00Z", 10));

        Receipt receipt = shop.send(
                order("1", "2026-11-11T10:00:00Z", "10.00"),
                order("1", "now", 10),
                order("1", "2026-11-11T10:00:00.001Z", 10),
                order("1", "2026-11-11T09:00:00Z", 11));

        assertThat(receipt.duplicates()).isEqualTo(2);
        assertThat(receipt.rejected()).extracting(refusal -> refusal.line()).containsExactly(3L, 4L);
        assertThat(receipt.rejected().get(1).message()).contains("items", "version", "reused");
        assertThat(gmv()).isEqualTo("10.00");
    }

    @Test
    void theSameLinesInAnotherOrderAreADuplicate() {
        shop.send("{'order_id':1,'timestamp':'now','items':[{'amount':1},{'amount':2}]}");

        Receipt again = shop.send("{'order_id':'1','timestamp':'now','items':[{'amount':2},{'amount':1}]}");

        assertThat(again.duplicates()).isEqualTo(1);
    }

    @Test
    void anActivityTimedNowWithoutAnIdAlwaysCounts() {
        String now = "{'type':'activity','timestamp':'now','user_id':'u'}";
        String timed = "{'type':'activity','timestamp':1794398400,'user_id':'u','page':'a'}";

        Receipt receipt = shop.send(now, now, timed, timed, timed.replace("'a'", "'b'"));

        assertThat(receipt.accepted()).isEqualTo(4);
        assertThat(receipt.duplicates()).isEqualTo(1);
    }

    @Test
    void anImportChangesNothingThatIsStored() {
        shop.send(
                order("1", "2026-11-11T09:00:00Z", "u", "Food", 10),
                "{'type':'refund','order_id':1,'event_id':'r','timestamp':'now','amount':3}");

        Receipt receipt = shop.send(
                Source.IMPORT,
                order("1", "2026-11-11", 10),
                "{'order_id':1,'timestamp':'2026-11-11T09:00:00Z','amount':12,'version':5}",
                "{'type':'refund','order_id':1,'timestamp':'2026-11-11T11:00:00Z','amount':3}");

        assertThat(receipt.duplicates()).isEqualTo(1);
        assertThat(receipt.rejected()).hasSize(2);
        assertThat(shop.dashboard().today().net()).isEqualTo("7.00");
    }

    @Test
    void aDayRefusesMoneyBeforeItsSumCouldOverflow() {
        Receipt receipt = shop.send(IntStream.range(0, 1_000)
                .mapToObj(n -> order("o" + n, "now", 1_000_000_000_000L))
                .toArray(String[]::new));
        shop.restart();

        assertThat(receipt.accepted()).isEqualTo(300);
        assertThat(shop.send(order("more", "now", 1)).rejected().get(0).field()).isEqualTo("amount");
        assertThat(gmv()).isEqualTo("300000000000000.00");
    }

    @Test
    void aScanAsOfAnEarlierMomentGivesAnOrderEditedSinceAsItWas() {
        shop.send(order("1", "now", 1));
        long moment = shop.history().end();
        shop.send(order("1", "now", "2,'version':2"));

        List<Long> amounts = new ArrayList<>();
        shop.history().scanPageAsOf(TimeRange.ALL, 0, moment, 10, event -> amounts.add(event.amount()));

        assertThat(amounts).containsExactly(10_000L);
    }

    @Test
    void aDayWithManyBuyersKnowsThemAllAfterEachSaveAndRestart() {
        for (int visit = 1; visit <= 3; visit++) {
            String prefix = "visit-" + visit + "-";
            shop.send(IntStream.range(0, 20_000 * visit)
                    .mapToObj(n -> order(prefix + n, "now", "buyer-" + n, "Food", 1))
                    .toArray(String[]::new));
            shop.save();
            shop.restart();
        }

        assertThat(shop.dashboard().today().buyers()).isEqualTo(60_000);
        String today = shop.dashboard().day().toString();
        assertThat(shop.summary(today, today).days().get(0).buyers()).isEqualTo(60_000);
        assertThat(shop.summary(today, today).gmv()).isEqualTo("120000.00");
    }

    private String gmv() {
        return shop.dashboard().today().gmv();
    }
}
