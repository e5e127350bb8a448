package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Dates, numbers and ids as people write them. */
class ValuesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-15T14:05:09.123456Z              | 2024-03-15T14:05:09.123Z
            2024-03-15 14:05:09 -0500                | 2024-03-15T19:05:09Z
            2024-03-15T14:05+05:30[Asia/Kolkata]     | 2024-03-15T08:35:00Z
            2024-07-15 14:05                         | 2024-07-15T13:05:00Z
            2024-07-15 14:05 BST                     | 2024-07-15T13:05:00Z
            2024-03-31 00:59                         | 2024-03-31T00:59:00Z
            2024-03-31 02:00                         | 2024-03-31T01:00:00Z
            2024/3/5                                 | 2024-03-05T00:00:00Z
            15.03.2024 14.05                         | 2024-03-15T14:05:00Z
            3/15/24 12:05 AM                         | 2024-03-15T00:05:00Z
            3/15/99 12:05:09 p.m.                    | 1999-03-15T12:05:09Z
            15-Mar-24                                | 2024-03-15T00:00:00Z
            March 15th, 2024 at 2 PM                 | 2024-03-15T14:00:00Z
            15. März 2024                            | 2024-03-15T00:00:00Z
            Fri, 15 Mar 2024 14:05:09 GMT            | 2024-03-15T14:05:09Z
            Fri Mar 15 14:05:09 PDT 2024             | 2024-03-15T21:05:09Z
            Fri Mar 15 2024 14:05:09 GMT+0100 (CET)  | 2024-03-15T13:05:09Z
            2024年3月15日 下午2:05                    | 2024-03-15T14:05:00Z
            2024年3月15日14时05分09秒                 | 2024-03-15T14:05:09Z
            ２０２４／３／１５                         | 2024-03-15T00:00:00Z
            20240315                                 | 2024-03-15T00:00:00Z
            20240315140509                           | 2024-03-15T14:05:09Z
            20240315T140509Z                         | 2024-03-15T14:05:09Z
            45366.35138888                           | 2024-03-15T08:26:00Z
            1710511509                               | 2024-03-15T14:05:09Z
            1710511509123                            | 2024-03-15T14:05:09.123Z
            """)
    void aDateIsReadInTheFilesZoneUnlessItNamesItsOwn(String written, Instant expected) {
        Read read = Read.text("id\tdate\tamount\n1\t" + written + "\t1", new FileOptions().zone("Europe/London"));

        assertThat(read.events()).extracting(Event::time).containsExactly(expected.toEpochMilli());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29",
                "31/04/2024",
                "13/13/2024",
                "2024-03-15 24:00",
                "2024-03-15 14:60",
                "3/15/24 13:00 PM",
                "2024-03",
                "14:05",
                "March 2024",
                "0000-00-00 00:00:00",
                "2024-03-15 14:05 IST",
                "2999-01-01",
                "7",
                "soon"
            })
    void anImpossibleDateIsRefusedAndTheOtherRowsLoad(String written) {
        Read read = Read.text("id;date;amount\n1;" + written + ";1\n2;2024-01-01;2");

        assertThat(read.refused()).containsExactly("2 timestamp");
        assertThat(read.amounts()).containsExactly("2 2.00");
    }

    @Test
    void theLastRowOfALongFileSettlesTheDatesAndNumbersOfAllBeforeIt() {
        Read read = Read.text("id;date;amount\n" + "a;01/02/2024;1.500\n".repeat(9_000)
                + "b;01/02/2024;1.500\n".repeat(9_000) + "c;13/02/2024;0,5");

        assertThat(read.totals().days())
                .extracting(day -> day.day() + " " + day.gmv())
                .containsExactly("2024-02-01 27000000.00", "2024-02-13 0.50");
    }

    @Test
    void datesThatFitBothOrdersNameTheOptionThatSettlesThem() {
        String file = "id,date,amount\n1,01/02/2024,5";

        assertThatThrownBy(() -> Read.text(file)).hasMessageContainingAll("01/02/2024", "line 2", "--date-order");
        assertThatThrownBy(() -> Read.text(file + "\n2,13/02/2024,5\n3,02/13/2024,5"))
                .hasMessageContaining("has both");
        assertThat(Read.text(file, Read.inUtc().dateOrder("dmy"))
                        .totals()
                        .days()
                        .get(0)
                        .day())
                .hasToString("2024-02-01");
    }

    @Test
    void twoDigitYearsThatMayComeFirstAreNotGuessed() {
        String file = "id,date,amount\n1,24-03-05,5\n2,24-03-06,5";

        assertThatThrownBy(() -> Read.text(file)).hasMessageContaining("--date-order ymd");
        assertThat(Read.text(file, Read.inUtc().dateOrder("ymd"))
                        .totals()
                        .days()
                        .get(0)
                        .day())
                .hasToString("2024-03-05");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1,234.50      | 1234.50
            1.234,50      | 1234.50
            1 234,50 €    | 1234.50
            CHF 1'234.50  | 1234.50
            1,234,567     | 1234567.00
            ₹12,34,567.5  | 1234567.50
            Rs.50         | 50.00
            0,125         | 0.125
            .5            | 0.50
            12,-          | 12.00
            ￥１２．５     | 12.50
            1.25E+3       | 1250.00
            0.12345       | 0.1234
            -$5           | -5.00
            ($1,000.00)   | -1000.00
            5.00-         | -5.00
            −5            | -5.00
            -0.00         | 0.00
            $ -           | 0.00
            """)
    void anAmountIsReadAsItIsMeant(String written, String expected) {
        assertThat(Read.text("id;date;amount\n1;2024-01-01;" + written).amounts())
                .containsExactly("1 " + expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"5k", "10%", "1,2,3", "1.2.3", "12 34", "1,23.45", "--5", "5-7", "NaN", "#DIV/0!", "1e999", "-"})
    void whatIsNotAnAmountIsRefused(String written) {
        assertThat(Read.text("id;date;amount\n1;2024-01-01;" + written).refused())
                .containsExactly("2 amount");
    }

    @Test
    void aMarkBeforeThreeDigitsNeedsEvidenceOrTheOption() {
        String file = "id;date;amount\n1;2024-01-01;1,250";

        assertThatThrownBy(() -> Read.text(file)).hasMessageContainingAll("1,250", "--decimal");
        assertThat(Read.text(file, Read.inUtc().decimal("comma")).amounts()).containsExactly("1 1.25");
        assertThat(Read.text(file + "\n2;2024-01-01;3.50").amounts()).contains("1 1250.00");
        assertThat(Read.text("id;date;qty;price\n1;2024-01-01;1.000;2,50").amounts())
                .containsExactly("1 2500.00");
    }

    @Test
    void idsLoseWhatToolsAddedToThem() {
        Read read = Read.text("""
                order id;date;customer id;amount
                7.0;2024-01-01;17850.0;1
                7;2024-01-01;17850;1
                '007;2024-01-02;NULL;1
                5.8291E+12;2024-01-03;;1
                """);

        assertThat(read.events())
                .extracting(Event::orderId, Event::userId)
                .containsExactly(tuple("7", "17850"), tuple("007", null));
        assertThat(read.refused()).containsExactly("5 order_id");
    }

    @Test
    void anotherCurrencyIsConvertedOrRefusedButNeverTakenForTheShops() {
        EventRules shop = new EventRules(ZoneOffset.UTC, "CAD", Map.of("EUR", new BigDecimal("1.5")));
        byte[] file = "id;date;amount\n1;2024-01-01;$10\n2;2024-01-02;10 €\n3;2024-01-03;£10".getBytes(UTF_8);

        Read read = Read.bytes(file, new FileOptions(), shop, Sequence.BY_TIME);

        assertThat(read.amounts()).containsExactly("1 10.00", "2 15.00");
        assertThat(read.refused()).containsExactly("4 currency");
    }
}
