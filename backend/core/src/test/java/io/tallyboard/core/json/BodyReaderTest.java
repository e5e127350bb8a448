package io.tallyboard.core.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BodyReaderTest {
    private static final long NOW = Instant.parse("2026-11-11T12:00:00Z").toEpochMilli();
    private static final EventRules RULES =
            new EventRules(ZoneId.of("Asia/Shanghai"), "CNY", Map.of("USD", new BigDecimal("7.1234")));
    private static final String GOOD = "{'order_id':1,'timestamp':'now','amount':1}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            '2026-11-11T00:00:26.123+08:00'           | 2026-11-10T16:00:26.123Z
            '2026-11-11 00:00:26'                     | 2026-11-10T16:00:26Z
            '2026-11-11T00:00:26.123456789Z'          | 2026-11-11T00:00:26.123Z
            '2026-11-11T00:00-0330'                   | 2026-11-11T03:30:00Z
            '2026-11-11 00:00:26 -0500'               | 2026-11-11T05:00:26Z
            '2026-11-11T09:00:00+01:00[Europe/Paris]' | 2026-11-11T08:00:00Z
            '2026-11-11'                              | 2026-11-10T16:00:00Z
            1794355200                                | 2026-11-11T00:00:00Z
            1794355200.25                             | 2026-11-11T00:00:00.250Z
            '1794355200250'                           | 2026-11-11T00:00:00.250Z
            'now'                                     | 2026-11-11T12:00:00Z
            """)
    void readsTimestamps(String sent, Instant expected) {
        assertThat(only("{'order_id':1,'amount':1,'timestamp':" + sent + "}").time())
                .isEqualTo(expected.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'amount':'12.60'                             | 12.60
            'amount':1.25e2                              | 125.00
            'amount':0.00005                             | 0.00
            'amount':0.00015                             | 0.0002
            'amount':999999999999.9999                   | 999999999999.9999
            'quantity':1000,'unit_price':0.00005         | 0.05
            'quantity':0.5,'unit_price':3                | 1.50
            'quantity':2,'unit_price':3,'amount':5       | 5.00
            'amount':3,'items':[{'amount':1},{'amount':2}] | 3.00
            'amount':10,'currency':'usd'                 | 71.234
            'amount':10,'currency':'cny'                 | 10.00
            """)
    void readsAmountsExactly(String fields, String expected) {
        assertThat(Money.format(
                        only("{'order_id':1,'timestamp':'now'," + fields + "}").amount()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'timestamp':'now','amount':-1                       | amount    | send a refund
            'timestamp':'now','amount':'12,50'                  | amount    | decimal number
            'timestamp':'now','amount':1e999999999              | amount    | out of range
            'timestamp':'now','amount':1e13                     | amount    | at most
            'timestamp':'now','amount':{'value':[1]}            | amount    | must be a number
            'timestamp':'now','amount':1,'amount':2             | amount    | twice
            'timestamp':'now'                                   | amount    | required
            'timestamp':'now','amount':4,'items':[{'amount':1}] | amount    | add up to 1.00
            'timestamp':'now','items':[{'amount':1},{'quantity':-3,'amount':1}] | quantity | item 2
            'timestamp':'now','amount':90,'order_discount':10   | order_discount | already after discounts
            'timestamp':'now','amount':5,'amount ':7            | amount    | no spaces
            'timestamp':'now','amount':5,'weight':1e150         | weight    | exponent
            'amount':1                                          | timestamp | required
            'amount':1,'timestamp':'2026-02-30T00:00:00Z'       | timestamp | real date
            'amount':1,'timestamp':'20261111'                   | timestamp | real date
            'amount':1,'timestamp':'0001-01-01T00:00:00Z'       | timestamp | before 1900
            'timestamp':'now','amount':1,'currency':'EUR'       | currency  | tallyboard.rates.EUR
            'timestamp':'now','amount':1,'type':'sale'          | type      | order, refund or activity
            'timestamp':'now','amount':1,'type':'refund'        | event_id  | required
            'timestamp':'now','type':'activity'                 | user_id   | required
            'timestamp':'now','amount':1,'version':1.5          | version   | integer
            'timestamp':'now','amount':1,'user_id':'\\ud800'    | user_id   | Unicode
            """)
    void aRefusalNamesTheFieldTheCauseAndTheOrder(String fields, String field, String cause) {
        Submission submission = ndjson("{" + fields + ",'order_id':'A-7'}\n" + GOOD);

        Refusal refusal = submission.refusals().byLine().get(0);
        assertThat(refusal.field()).isEqualTo(field);
        assertThat(refusal.message()).contains(cause);
        assertThat(refusal.orderId()).isEqualTo("A-7");
        assertThat(submission.events().size()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'order_id':2,",
                "{'a':",
                "{'a':[",
                "{'a':'unfinished",
                "junk",
                "17",
                "[1]",
                "}",
                "\0\0",
                "1,2,3",
                GOOD + "5}",
                "'text"
            })
    void aBrokenLineCostsThatLineOnly(String broken) {
        for (String end : new String[] {"\n", "\r\n"}) {
            Submission submission = ndjson(String.join(end, GOOD, "", broken, GOOD, GOOD, broken, GOOD, broken));

            assertThat(submission.refusals().byLine()).extracting(Refusal::line).containsExactly(3L, 6L, 8L);
            assertThat(submission.events().size()).isEqualTo(4);
            assertThat(submission.lineOf(3)).isEqualTo(7);
        }
    }

    @Test
    void whateverIsDoneToOneLineItsNeighboursAreRead() {
        byte[] clean = String.join("\n", GOOD, GOOD, GOOD).replace('\'', '"').getBytes(UTF_8);
        for (int seed = 0; seed < 20_000; seed++) {
            Random random = new Random(seed);
            byte[] body = clean.clone();
            for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
                byte junk =
                        (byte) (random.nextBoolean() ? "{}[]\",:\\".charAt(random.nextInt(8)) : random.nextInt(256));
                body[GOOD.length() + 1 + random.nextInt(GOOD.length())] = junk == '\n' || junk == '\r' ? 0 : junk;
            }

            Submission submission = new BodyReader(body, body.length, RULES, Source.LIVE, NOW).readNdjson();

            assertThat(submission.lineOf(0)).as("seed %d", seed).isEqualTo(1);
            assertThat(submission.lineOf(submission.events().size() - 1))
                    .as("seed %d", seed)
                    .isEqualTo(3);
            assertThat(submission.refusals().byLine())
                    .as("seed %d", seed)
                    .hasSizeLessThan(2)
                    .allMatch(r -> r.line() == 2);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "17", "[{'order_id':1}", "[] []", "{'order_id':1} junk"})
    void brokenJsonIsRefusedWhole(String body) {
        assertThatThrownBy(() -> reader(body).readJson()).isInstanceOf(MalformedBody.class);
    }

    @Test
    void itemsInheritTheCategoryUnlessThatWouldMultiplyTheRequest() {
        String items = "'items':[" + "{'amount':1},".repeat(999) + "{'amount':1}]";
        String order = "{'order_id':1,'timestamp':'now','category':'%s'," + items + "}";

        assertThat(only(order.formatted("Food")).lines())
                .allMatch(line -> line.category().equals("Food"));
        assertThat(ndjson(order.formatted("x".repeat(500))).refusals().byLine())
                .extracting(Refusal::field)
                .containsExactly("category");
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheFirstLine() {
        assertThat(ndjson("\uFEFF" + GOOD).events().size()).isEqualTo(1);
    }

    @Test
    void namesAreTrimmedAndNormalisedAndIdsMayBeHugeIntegers() {
        Event event = only("{'order_id':123456789012345678901234567890,'timestamp':'now','amount':1,"
                + "'category':' Cafe\u0301\u00a0'}");

        assertThat(event.orderId()).isEqualTo("123456789012345678901234567890");
        assertThat(event.lines().get(0).category()).isEqualTo("Caf\u00e9");
    }

    @Test
    void aWrittenEventReadsBackTheSame() throws IOException {
        Event event = only("{'type':'refund','order_id':'甲','timestamp':1794355200,'user_id':7,'version':3,'vip':true,"
                + "'score':1.50,'region':'北京','items':[{'product':'茶','quantity':0.25,'amount':3},{'amount':1}]}");
        Batch packed = Submission.of(
                        List.of(event), new EventRules(ZoneOffset.UTC, "USD", Map.of(), true), Source.LIVE, 0)
                .events();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (EventWriter writer = new EventWriter(text)) {
            writer.write(new EventView().moveTo(packed, 0));
        }

        assertThat(only(text.toString(UTF_8))).isEqualTo(event);
        assertThat(event.attributes()).isEqualTo(Map.of("vip", true, "score", new BigDecimal("1.5"), "region", "北京"));
    }

    private static Event only(String json) {
        Submission submission = reader(json).readJson();
        assertThat(submission.refusals().byLine()).isEmpty();
        return submission.events().toEvents().get(0);
    }

    private static Submission ndjson(String lines) {
        return reader(lines).readNdjson();
    }

    private static BodyReader reader(String text) {
        byte[] body = text.replace('\'', '"').getBytes(UTF_8);
        return new BodyReader(body, body.length, RULES, Source.LIVE, NOW);
    }
}
