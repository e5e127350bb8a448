package io.tallyboard.core.window.definition;

import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Field;
import io.tallyboard.core.window.definition.Timing.LatePolicy;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns JSON into a {@link Definition}, or names the key that is wrong. */
final class DefinitionReader {
    private static final int MAX_SLIDES = 10_000;
    private static final int MAX_COUNT = 1_000_000_000;
    private static final int MAX_TOP = 1_000;
    private static final long DEFAULT_OUT_OF_ORDERNESS_MILLIS = 30_000;

    /** Requests reach the ledger a little out of the order in which they were received. */
    private static final long RECEIPT_DISORDER_MILLIS = 500;

    private final Entries entries;

    DefinitionReader(JsonNode json) {
        if (!json.isObject()) {
            throw new InvalidField("window", "must be a JSON object such as {\"type\":\"tumbling\",\"size\":\"5m\"}");
        }
        this.entries = new Entries(json);
    }

    Definition read() {
        String type = entries.choice("type", List.of("tumbling", "sliding", "session", "count"));
        Shape shape = switch (type) {
            case "tumbling" -> timed(entries.positiveMillis("size"), entries.positiveMillis("size"));
            case "sliding" -> timed(entries.positiveMillis("size"), entries.positiveMillis("slide"));
            case "session" -> session();
            default -> counted();
        };
        Definition definition = new Definition(
                shape,
                timing(),
                field("group_by"),
                entries.has("filter") ? FilterReader.read(entries.value("filter")) : Map.of(),
                entries.has("measure") ? FieldNames.numeric("measure", entries.text("measure")) : "amount",
                shape instanceof Shape.Timed && entries.has("top") ? entries.wholeNumber("top", MAX_TOP) : 0,
                field("collect"),
                entries.flag("percentiles"),
                entries.flag("pinned"));
        if (entries.has("display")) {
            entries.choice("display", List.of("chart", "table"));
        }
        String stray = entries.firstUnasked();
        if (stray != null) {
            throw new InvalidField(stray, "is not a key of a " + type + " window");
        }
        checkCombinations(definition);
        return definition;
    }

    private Shape timed(long size, long slide) {
        if (size > slide * MAX_SLIDES) {
            throw new InvalidField("slide", "is too short: a window may span at most " + MAX_SLIDES + " slides");
        }
        ZoneId zone = entries.has("zone") ? zone() : null;
        if (zone != null && size % slide != 0) {
            throw new InvalidField("slide", "must divide the size when windows follow a zone's calendar");
        }
        return new Shape.Timed(size, slide, entries.has("offset") ? entries.millis("offset") : 0, zone);
    }

    private ZoneId zone() {
        try {
            return ZoneId.of(entries.text("zone"));
        } catch (DateTimeException e) {
            throw new InvalidField(
                    "zone", "must be a zone such as Asia/Shanghai, got " + InvalidField.quote(entries.text("zone")));
        }
    }

    private Shape session() {
        if (!entries.has("gap_field")) {
            return new Shape.Session(entries.positiveMillis("gap"), null);
        }
        if (entries.has("gap")) {
            throw new InvalidField("gap_field", "cannot be given together with gap");
        }
        String attribute = FieldNames.any("gap_field", entries.text("gap_field"));
        if (Field.named(attribute) != Field.OTHER) {
            throw new InvalidField("gap_field", "must name an attribute that holds milliseconds, got " + attribute);
        }
        return new Shape.Session(0, attribute);
    }

    private Shape counted() {
        long count = entries.wholeNumber("count", MAX_COUNT);
        long slide = entries.has("count_slide") ? entries.wholeNumber("count_slide", MAX_COUNT) : count;
        if (count > slide * MAX_SLIDES) {
            throw new InvalidField("count_slide", "is too small: a window may span at most " + MAX_SLIDES + " slides");
        }
        return new Shape.Counted(count, slide);
    }

    private Timing timing() {
        long disorder = entries.waitMillis("out_of_orderness", DEFAULT_OUT_OF_ORDERNESS_MILLIS);
        long lateness = entries.waitMillis("allowed_lateness", 0);
        LatePolicy late = LatePolicy.RECOMPUTE;
        if (entries.has("late")) {
            String policy = entries.choice("late", List.of("recompute", "side_output", "drop"));
            late = LatePolicy.valueOf(policy.toUpperCase(Locale.ROOT));
        }
        if (entries.has("time")
                && entries.choice("time", List.of("event", "processing")).equals("processing")) {
            return new Timing(true, RECEIPT_DISORDER_MILLIS, 0, LatePolicy.RECOMPUTE);
        }
        return new Timing(false, disorder, lateness, late);
    }

    private @Nullable String field(String key) {
        return entries.has(key) ? FieldNames.any(key, entries.text(key)) : null;
    }

    private static void checkCombinations(Definition definition) {
        if (definition.top() > 0 && definition.groupBy() == null) {
            throw new InvalidField("top", "ranks the keys of a window, so it needs group_by");
        }
        for (String shown : new String[] {definition.groupBy(), definition.collect()}) {
            if (definition.pinned() && shown != null && Definition.IDS.contains(shown)) {
                throw new InvalidField("pinned", "would show " + shown + " to everyone who can see the wall");
            }
        }
    }
}
