package io.tallyboard.core.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.day.Catalogue;
import io.tallyboard.core.day.DayBooks;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.index.Receipt;
import io.tallyboard.core.json.BodyReader;
import io.tallyboard.core.ledger.Ledger;
import io.tallyboard.core.shard.History;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** A ledger in memory, with a clock that is moved by hand. Events are JSON with single quotes. */
public final class TestShop {
    private final EventRules rules;
    private final Ledger.Stores stores = Ledger.Stores.inMemory();
    private Catalogue catalogue = Catalogue.EMPTY;
    private Ledger ledger;
    private long now;

    public TestShop(String zone, String now) {
        rules = new EventRules(ZoneId.of(zone), "USD", Map.of("EUR", new BigDecimal("1.1")));
        clockAt(now);
        restart();
    }

    public static String order(String id, String time, Object amount) {
        return "{'order_id':'%s','timestamp':'%s','amount':%s}".formatted(id, time, amount);
    }

    public static String order(String id, String time, String user, String category, Object amount) {
        return "{'order_id':'%s','timestamp':'%s','user_id':'%s','category':'%s','amount':%s}"
                .formatted(id, time, user, category, amount);
    }

    public void clockAt(String time) {
        now = Instant.parse(time).toEpochMilli();
    }

    public void useCatalogue(Map<String, String> categoryByProduct) {
        catalogue = new Catalogue(categoryByProduct);
    }

    public void save() {
        ledger.shard().save();
    }

    public void restart() {
        ledger = new Ledger(stores, List.of(DayBooks.factory(rules.zone(), () -> catalogue)), now);
    }

    public Receipt send(String... events) {
        return send(Source.LIVE, events);
    }

    public Receipt send(Source source, String... events) {
        byte[] body = String.join("\n", events).replace('\'', '"').getBytes(UTF_8);
        Submission submission = new BodyReader(body, body.length, rules, source, now).readNdjson();
        Receipt receipt = ledger.record(List.of(submission)).get(0);
        ledger.tick(now);
        return receipt;
    }

    public Dashboard dashboard() {
        return dashboardAt(Instant.ofEpochMilli(now).toString());
    }

    public Dashboard dashboardAt(String time) {
        return dashboard(new DashboardQuestion(Instant.parse(time).toEpochMilli(), null));
    }

    public Dashboard dashboardOf(String category) {
        return dashboard(new DashboardQuestion(now, category));
    }

    public Summary summary(String from, String to) {
        return Summary.merge(
                List.of(ledger.shard().ask(new SummaryQuestion(LocalDate.parse(from), LocalDate.parse(to)))));
    }

    public History history() {
        return ledger.shard().history();
    }

    public Curve curve(String day) {
        return ledger.shard().ask(new CurveQuestion(LocalDate.parse(day)));
    }

    private Dashboard dashboard(DashboardQuestion question) {
        return new DashboardBuilder(question, List.of(ledger.shard().ask(question))).build(rules.zone(), "USD");
    }
}
