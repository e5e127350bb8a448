package io.tallyboard.server.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.json.Json;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.definition.Shape;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A window's keys as flags. */
final class WindowOptions {
    @Option(names = "--type", required = true, paramLabel = "tumbling|sliding|session|count", description = "The kind.")
    private String type;

    @Option(names = "--size", paramLabel = "TIME", description = "How long a window is, such as 30s, 5m, 1h or 1d.")
    private @Nullable String size;

    @Option(names = "--slide", paramLabel = "TIME", description = "How often a sliding window starts.")
    private @Nullable String slide;

    @Option(names = "--offset", paramLabel = "TIME", description = "Shifts the starts.")
    private @Nullable String offset;

    @Option(names = "--gap", paramLabel = "TIME", description = "A longer pause ends a session.")
    private @Nullable String gap;

    @Option(names = "--gap-field", paramLabel = "COLUMN", description = "Holds each event's own gap, in milliseconds.")
    private @Nullable String gapField;

    @Option(names = "--count", paramLabel = "N", description = "How many events a count window holds.")
    private @Nullable Integer count;

    @Option(names = "--count-slide", paramLabel = "N", description = "Every how many events it fires.")
    private @Nullable Integer countSlide;

    @Option(names = "--group-by", paramLabel = "FIELD", description = "A field such as category, or any column.")
    private @Nullable String groupBy;

    @Option(names = "--filter", paramLabel = "JSON", description = "Such as '{\"amount\":{\"gt\":100}}'.")
    private @Nullable String filter;

    @Option(names = "--measure", paramLabel = "FIELD", description = "The number to aggregate (default: amount).")
    private @Nullable String measure;

    @Option(names = "--top", paramLabel = "N", description = "Keep the N best keys of each window.")
    private @Nullable Integer top;

    @Option(names = "--collect", paramLabel = "FIELD", description = "List this field's values.")
    private @Nullable String collect;

    @Option(names = "--percentiles", description = "Add p50, p95 and p99.")
    private boolean percentiles;

    @Option(
            names = "--out-of-orderness",
            paramLabel = "TIME",
            description = "Read the rows as a stream, with a watermark this far behind (default: nothing is late).")
    private @Nullable String outOfOrderness;

    @Option(names = "--allowed-lateness", paramLabel = "TIME", description = "How long a closed window takes events.")
    private @Nullable String allowedLateness;

    @Option(names = "--late", paramLabel = "recompute|side_output|drop", description = "What becomes of late events.")
    private @Nullable String late;

    @Option(names = "--time", hidden = true)
    private @Nullable String time;

    boolean hasWatermark() {
        return outOfOrderness != null;
    }

    /** The file's zone, if one was given, is also the calendar of the windows that can follow one. */
    Definition definition(@Nullable ZoneId zone) {
        ObjectNode json = toJson();
        Definition definition = Definition.parse(json);
        if (zone != null
                && definition.shape() instanceof Shape.Timed timed
                && timed.sizeMillis() % timed.slideMillis() == 0) {
            return Definition.parse(json.put("zone", zone.getId()));
        }
        return definition;
    }

    private ObjectNode toJson() {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("type", type)
                .put("size", size)
                .put("slide", slide)
                .put("offset", offset)
                .put("gap", gap)
                .put("gap_field", gapField)
                .put("count", count)
                .put("count_slide", countSlide)
                .put("group_by", groupBy)
                .put("measure", measure)
                .put("top", top)
                .put("collect", collect)
                .put("percentiles", percentiles)
                .put("out_of_orderness", outOfOrderness)
                .put("allowed_lateness", allowedLateness)
                .put("late", late)
                .put("time", time);
        try {
            return filter == null ? json : json.set("filter", Json.MAPPER.readTree(filter));
        } catch (JsonProcessingException e) {
            throw new InvalidField("filter", "must be JSON, such as '{\"region\":\"EU\",\"amount\":{\"gt\":100}}'");
        }
    }
}
