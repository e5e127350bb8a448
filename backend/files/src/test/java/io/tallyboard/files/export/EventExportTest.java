package io.tallyboard.files.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.Event;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Money;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.files.orders.Read;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EventExportTest {
    private static final List<String> AWKWARD = List.of(
            "=SUM(A1)",
            "'=1",
            "'quoted",
            "-5",
            "@home",
            "17850.0",
            "17850",
            "NULL",
            "Total",
            "1.5E+9",
            "a,\"b\"\nc",
            "茶 🍵",
            "=\"7\"",
            "1,234");

    @ParameterizedTest
    @EnumSource
    void anExportReadsBackAsTheSameEvents(Format format) throws IOException {
        for (long seed = 0; seed < 20; seed++) {
            List<Event> events = events(new Random(seed));

            Read read = Read.bytes(export(events, format), Read.inUtc());

            assertThat(read.refusals()).as("seed %d", seed).isEmpty();
            assertThat(read.events()).as("seed %d", seed).isEqualTo(events);
        }
    }

    @Test
    void aFormulaStaysTextInASpreadsheet() throws IOException {
        Event.Line line = new Event.Line("+1", "=SUM(A1)", Money.ONE, Money.ONE);
        Event order = new Event(EventType.ORDER, "-1", null, 0, "@u", null, List.of(line), Map.of());

        assertThat(new String(export(List.of(order), Format.CSV), UTF_8))
                .endsWith("order,'-1,,1970-01-01T00:00:00Z,'@u,,'+1,'=SUM(A1),1,1.00,\r\n");
    }

    private static List<Event> events(Random random) {
        Supplier<String> text = () -> AWKWARD.get(random.nextInt(AWKWARD.size()));
        List<Event> events = new ArrayList<>();
        for (String id : AWKWARD) {
            for (EventType type : EventType.values()) {
                List<Event.Line> lines = new ArrayList<>();
                for (int left = type == EventType.ACTIVITY ? 0 : 1 + random.nextInt(3); left > 0; left--) {
                    String category = random.nextBoolean() ? null : text.get();
                    lines.add(new Event.Line(
                            category, text.get(), 10L * random.nextInt(2_000), 10L * random.nextInt(9_999)));
                }
                events.add(new Event(
                        type,
                        type == EventType.ACTIVITY ? null : id,
                        type == EventType.ORDER ? null : id,
                        1_700_000_000_000L + events.size() * 7_000_001L,
                        text.get(),
                        random.nextBoolean() ? null : (Long) random.nextLong(9),
                        lines,
                        random.nextBoolean()
                                ? Map.of()
                                : Map.of("note", text.get(), "ms", new BigDecimal("8.5"), "vip", true)));
            }
        }
        return events;
    }

    private static byte[] export(List<Event> events, Format format) throws IOException {
        Batch packed =
                Submission.of(events, EventRules.CHECKED_BEFORE, Source.LIVE, 0).events();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        EventExport export = EventExport.to(out, format);
        for (int row = 0; row < packed.size(); row++) {
            export.write(new EventView().moveTo(packed, row));
        }
        export.flush();
        return out.toByteArray();
    }
}
