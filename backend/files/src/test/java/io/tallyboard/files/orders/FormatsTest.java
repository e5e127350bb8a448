package io.tallyboard.files.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final String CHINESE = "订单号,下单时间,类目,金额\n1,2024-01-01 10:00,茶叶,5";

    @Test
    void anotherEncodingNeedsTheOptionAndIsNeverGarbled() {
        for (String encoding : List.of("GB18030", "UTF-16")) {
            byte[] file = CHINESE.getBytes(Charset.forName(encoding));

            assertThatThrownBy(() -> Read.bytes(file, Read.inUtc())).hasMessageContaining("--encoding");
            assertThat(Read.bytes(file, Read.inUtc().encoding(encoding))
                            .totals()
                            .categories()
                            .get(0)
                            .name())
                    .isEqualTo("茶叶");
        }
    }

    @Test
    void aBadByteDeepInAFileStopsItToo() {
        String csv = "id,date,product,amount\n" + "1,2024-01-01,Tea,1\n".repeat(20_000) + "2,2024-01-01,Café,1\n";
        String json = "{\"order_id\":1,\"timestamp\":1700000000,\"amount\":1,\"product\":\"%s\"}\n";
        for (String file : List.of(csv, json.formatted("Tea").repeat(9_000) + json.formatted("Café"))) {
            assertThatThrownBy(() -> Read.bytes(file.getBytes(StandardCharsets.ISO_8859_1), Read.inUtc()))
                    .hasMessageContaining("--encoding");
        }
    }

    @Test
    void aFileThatIsCutShortOrLeavesAQuoteOpenIsNotReadAsWhole() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(zipped)) {
            out.write(CHINESE.getBytes(UTF_8));
        }

        assertThat(Read.bytes(zipped.toByteArray(), Read.inUtc()).amounts()).containsExactly("1 5.00");
        assertThatThrownBy(() -> Read.bytes(Arrays.copyOf(zipped.toByteArray(), zipped.size() - 12), Read.inUtc()))
                .hasMessageContaining("cannot be read to its end");
        assertThatThrownBy(() -> Read.text("id,date,amount,note\n1,2024-01-01,5,\"oops\n2,2024-01-01,6,\n"))
                .hasMessageContaining("Line 2 opens a quote");
    }

    @Test
    void aWorkbooksDatesNumbersAndIdsComeOutAsShown() throws IOException {
        byte[] workbook = workbook("Orders");

        Read read = Read.bytes(workbook, Read.inUtc());

        assertThat(read.amounts()).containsExactly("536365 1.234", "536366 0.30");
        assertThat(read.events().get(0).time())
                .isEqualTo(Instant.parse("2024-02-01T08:26:00Z").toEpochMilli());
        assertThat(read.mapping()).containsEntry("timestamp", "Date+Time");
    }

    @Test
    void twoSheetsOfOrdersAreNotHalfRead() throws IOException {
        byte[] workbook = workbook("January", "February");

        assertThatThrownBy(() -> Read.bytes(workbook, Read.inUtc())).hasMessageContainingAll("--sheet", "February");
        assertThat(Read.bytes(workbook, Read.inUtc().sheet("february")).events())
                .hasSize(2);
    }

    @Test
    void nestedJsonIsReadByPath() {
        String file = json("""
                {'count': 1, 'orders': [
                  {'id': 1, 'created_at': '2024-01-01T10:00:00Z', 'customer': {'id': 7}, 'total': 99, 'tags': ['a', 'b'],
                   'items': [{'name': 'Tea', 'price': 1.125, 'quantity': 2}, {'name': 'Mug', 'price': '4.50', 'quantity': 1}]}
                ]}""");

        Read read = Read.text(file);

        assertThat(read.amounts()).containsExactly("1 6.75");
        assertThat(read.mapping()).containsEntry("user_id", "customer.id").containsEntry("unit_price", "items[].price");
        assertThat(Read.text(file, Read.inUtc().map("amount=total")).amounts()).containsExactly("1 99.00");
    }

    @Test
    void flatJsonInOurNamesFollowsTheRulesOfRows() {
        String row = json("{'order_id':'A','timestamp':'2024-01-01T10:00:00Z','amount':%s,'name':'Ann Lee'}\n");

        Read read = Read.text(row.formatted(5) + "{\"order_id\":\n" + row.formatted(5) + row.formatted(5));

        assertThat(read.amounts()).containsExactly("A 15.00");
        assertThat(read.refused()).containsExactly("2 json");
        assertThat(read.events().get(0).attributes()).isEmpty();
        assertThat(Read.text(row.formatted(5) + row.formatted(-2)).amounts()).containsExactly("A 5.00", "A -2.00");
    }

    @Test
    void aLogOfWholeEventsCountsEachOnceAtItsHighestVersion() {
        String event =
                json("{'order_id':'%s','timestamp':1700000000,'version':%d,'items':[{'amount':%d}],'email':'a@b.c'}\n");

        Read read = Read.text(event.formatted("A", 2, 80)
                + event.formatted("A", 1, 100)
                + event.formatted("B", 1, 5).repeat(2)
                + event.formatted("B", 1, 6));

        assertThat(read.amounts()).containsExactly("A 80.00", "B 5.00");
        assertThat(read.refused()).containsExactly("5 order_id");
        assertThat(read.events().get(0).attributes()).isEmpty();
    }

    @Test
    void aCommentAboveJsonIsReportedAsBrokenJson() {
        assertThatThrownBy(() -> Read.text("// orders\n[\n{\"id\": 1}\n]"))
                .hasMessageContaining("not valid JSON at line 1");
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static byte[] workbook(String... sheetsOfOrders) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Read me").value(0, 0, "Exported for the accountant");
            for (String name : sheetsOfOrders) {
                fill(workbook.newWorksheet(name));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void tooManyColumnsAreNamedAsTheCause() {
        assertThatThrownBy(() -> Read.text("id,date,amount" + ",x".repeat(16_382) + "\n1,2024-01-01,1\n"))
                .hasMessage("The file has more than 16384 columns.");
    }

    private static void fill(Worksheet sheet) {
        sheet.value(0, 0, "Sales");
        List<String> header = List.of("Invoice", "Date", "Time", "Amount");
        for (int column = 0; column < header.size(); column++) {
            sheet.value(2, column + 1, header.get(column));
        }
        sheet.value(3, 1, 536365.0);
        sheet.value(3, 2, LocalDate.of(2024, 2, 1));
        sheet.style(3, 2).format("dd/mm/yyyy").set();
        sheet.value(3, 3, 0.351388888);
        sheet.style(3, 3).format("h:mm").set();
        sheet.value(3, 4, 1.234);
        sheet.value(4, 1, 536366);
        sheet.value(4, 2, 45324);
        sheet.value(4, 3, 0.5);
        sheet.value(4, 4, 0.1 + 0.2);
        sheet.value(6, 1, "Total");
        sheet.formula(6, 4, "SUM(E4:E5)");
    }
}
