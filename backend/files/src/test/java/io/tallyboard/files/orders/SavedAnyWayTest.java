package io.tallyboard.files.orders;

import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.dashboard.Summary;
import io.tallyboard.core.day.Totals;
import io.tallyboard.core.event.Money;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The same random orders, saved in a random mix of the ways that people save them, give the naive recount. */
class SavedAnyWayTest {
    private static final List<String> DATE_FORMS = List.of(
            "uuuu-MM-dd'T'HH:mm:ss",
            "dd/MM/uuuu HH:mm",
            "M/d/uu h:mm a",
            "d.M.uuuu H:mm:ss",
            "MMM d, uuuu hh:mm a",
            "dd-MMM-uu HH:mm",
            "uuuu/M/d H:mm",
            "uuuu年M月d日 HH:mm",
            "EEEE, d MMMM uuuu HH:mm");
    private static final List<List<String>> HEADERS = List.of(
            List.of("order_id", "timestamp", "user_id", "category", "amount"),
            List.of(" INVOICE NO ", "Order Date", "CustomerID", "Product Category", "Line Total"),
            List.of("订单编号", "下单时间", "用户ID", "类目", "金额"));

    private record Line(int order, LocalDateTime time, int buyer, String category, long cents) {}

    @Test
    void everyWayOfSavingGivesTheSameTotals() {
        for (long seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            List<Line> lines = lines(random);
            Charset encoding = Charset.forName(pick(random, List.of("UTF-8", "UTF-8", "GB18030", "UTF-16LE")));
            String text = save(lines, random);

            Read read = Read.bytes(text.getBytes(encoding), Read.inUtc().encoding(encoding.name()));

            assertThat(read.refusals()).as("seed %d:%n%s", seed, text).isEmpty();
            assertThat(read.totals()).as("seed %d:%n%s", seed, text).isEqualTo(recount(lines));
        }
    }

    private static List<Line> lines(Random random) {
        List<Line> lines = new ArrayList<>();
        for (int row = 0; row < 40; row++) {
            LocalDateTime time = LocalDateTime.of(2024, 3, 8, 0, 0).plusMinutes(random.nextInt(10 * 1440));
            String category = pick(random, List.of("Tea", "Pots, pans; lids", "12\" records", "茶具"));
            lines.add(
                    new Line(random.nextInt(25), time, random.nextInt(8), category, random.nextInt(500_000) - 50_000));
        }
        return lines;
    }

    private static Summary recount(List<Line> lines) {
        TreeMap<LocalDate, Totals> days = new TreeMap<>();
        Map<String, BigDecimal> categories = new HashMap<>();
        Map<Integer, Line> firstRows = new HashMap<>();
        Set<String> buyers = new HashSet<>();
        for (Line line : lines) {
            Line first = line.cents < 0 ? line : firstRows.computeIfAbsent(line.order, order -> line);
            Totals day = days.computeIfAbsent(first.time.toLocalDate(), date -> new Totals());
            day.events++;
            if (line.cents < 0) {
                day.refunds -= line.cents * Money.CENT;
                continue;
            }
            day.sales += line.cents * Money.CENT;
            day.orders += first.equals(line) ? 1 : 0;
            day.buyers += buyers.add(first.time.toLocalDate() + " " + first.buyer) ? 1 : 0;
            categories.merge(line.category, BigDecimal.valueOf(line.cents, 2), BigDecimal::add);
        }
        return Summary.of(days, categories);
    }

    private static String save(List<Line> lines, Random random) {
        String separator = pick(random, List.of(",", ";", "\t"));
        DateTimeFormatter dates = DateTimeFormatter.ofPattern(pick(random, DATE_FORMS), Locale.ENGLISH);
        DecimalFormat money = new DecimalFormat(
                pick(random, List.of("0.##", "#,##0.00", "€#,##0.00;(€#,##0.00)", "#,##0.00 EUR")),
                DecimalFormatSymbols.getInstance(pick(random, List.of(Locale.US, Locale.GERMANY, Locale.FRANCE))));
        String idEnding = pick(random, List.of("", ".0"));
        List<String> header = pick(random, HEADERS);

        List<List<String>> rows = new ArrayList<>();
        if (random.nextBoolean()) {
            rows.addAll(List.of(List.of("Orders, March"), List.of()));
        }
        rows.add(header);
        for (Line line : lines) {
            String amount = money.format(BigDecimal.valueOf(line.cents, 2));
            rows.add(List.of(
                    line.order + idEnding, dates.format(line.time), line.buyer + idEnding, line.category, amount));
            if (random.nextInt(15) == 0) {
                rows.add(pick(
                        random, List.of(header, List.of(), List.of("", "", ""), List.of("Total", "", "", "", "9"))));
            }
        }
        return pick(random, List.of("", "\uFEFF"))
                + rows.stream()
                        .map(row -> row.stream()
                                .map(cell -> quoted(cell, separator))
                                .collect(Collectors.joining(separator)))
                        .collect(Collectors.joining(pick(random, List.of("\n", "\r\n"))));
    }

    private static String quoted(String cell, String separator) {
        return cell.contains(separator) || cell.contains("\"") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
