package io.tallyboard.load.driver;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.load.driver.Report.Difference;
import io.tallyboard.load.driver.Report.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Named totals, such as "2026-11-11 gmv", from either the recount or the server. One that is absent is zero. */
final class Figures {
    private final Map<String, BigDecimal> byName = new TreeMap<>();

    /** From the answer of {@code GET /api/summary}. */
    static Figures of(JsonNode summary) {
        Figures figures = new Figures();
        for (JsonNode day : summary.path("days")) {
            figures.putDay(
                    day.path("day").asText(),
                    day.path("orders").asLong(),
                    day.path("buyers").asLong(),
                    new BigDecimal(day.path("gmv").asText()),
                    new BigDecimal(day.path("refunds").asText()));
        }
        for (JsonNode category : summary.path("categories")) {
            figures.putCategory(
                    category.path("name").asText(),
                    new BigDecimal(category.path("sales").asText()));
        }
        return figures;
    }

    void putDay(String day, long orders, long buyers, BigDecimal gmv, BigDecimal refunds) {
        byName.put(day + " orders", BigDecimal.valueOf(orders));
        byName.put(day + " buyers", BigDecimal.valueOf(buyers));
        byName.put(day + " gmv", gmv);
        byName.put(day + " refunds", refunds);
    }

    void putCategory(String name, BigDecimal sales) {
        byName.put(name + " sales", sales);
    }

    /** Holds these figures against what the server's grew by. */
    Verdict against(Figures before, Figures after) {
        Set<String> names = new TreeSet<>(byName.keySet());
        names.addAll(before.byName.keySet());
        names.addAll(after.byName.keySet());
        List<Difference> differences = new ArrayList<>();
        for (String name : names) {
            BigDecimal growth = after.get(name).subtract(before.get(name));
            if (growth.compareTo(get(name)) != 0) {
                differences.add(new Difference(name, get(name).toPlainString(), growth.toPlainString()));
            }
        }
        Map<String, String> recount = new TreeMap<>();
        byName.forEach((name, value) -> recount.put(name, value.toPlainString()));
        return new Verdict(differences.isEmpty(), recount, differences);
    }

    private BigDecimal get(String name) {
        return byName.getOrDefault(name, BigDecimal.ZERO);
    }
}
