package io.tallyboard.server.windows;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.window.definition.Definition;
import io.tallyboard.core.window.engine.Engine;
import io.tallyboard.core.window.result.Row;
import io.tallyboard.server.web.Parameters;
import io.vertx.core.MultiMap;
import io.vertx.ext.web.RoutingContext;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The parameters that choose among a window's results, and the link that goes on where a page ended. */
final class ResultsQuery {
    private static final int MAX_LATEST = 1_000;

    private final RoutingContext request;
    private final MultiMap parameters;
    private final Definition definition;
    private final ZoneId zone;

    ResultsQuery(RoutingContext request, Definition definition, ZoneId zone) {
        this.request = request;
        this.parameters = request.queryParams();
        this.definition = definition;
        this.zone = zone;
        if (from() > to()) {
            throw new InvalidField("to", "must not be before from");
        }
    }

    @Nullable
    String get(String name) {
        String value = parameters.get(name);
        return value == null || value.isEmpty() ? null : value;
    }

    long from() {
        return position("from", Engine.DAWN);
    }

    long to() {
        return position("to", Engine.DUSK);
    }

    /** 0 if it is not given. */
    int latest() {
        String text = get("latest");
        if (text != null && (!text.matches("[1-9]\\d{0,3}") || Integer.parseInt(text) > MAX_LATEST)) {
            throw new InvalidField("latest", "must be a whole number from 1 to " + MAX_LATEST);
        }
        return text == null ? 0 : Integer.parseInt(text);
    }

    /** Leaves out other keys than the one asked for, and the rows of the first start that the last page gave. */
    Predicate<Row> wanted() {
        String key = get("key");
        long from = from();
        long firstEnd = position("first_end", Engine.DAWN);
        String firstKey = firstKey();
        return row -> {
            boolean given = row.start() == from
                    && (row.end() < firstEnd
                            || (row.end() == firstEnd && row.key().compareTo(firstKey) < 0));
            return !given && (key == null || key.equals(row.key()));
        };
    }

    String firstKey() {
        String key = get("first_key");
        return key == null ? "" : key;
    }

    String linkFrom(Row first, long to) {
        Map<String, String> changed = new TreeMap<>(Map.of("latest", "", "from", textOf(first.start())));
        changed.put("to", to == Engine.DUSK ? "" : textOf(to));
        if (definition.top() == 0) {
            changed.putAll(Map.of("first_end", textOf(first.end()), "first_key", first.key()));
        }
        return linkWith(changed);
    }

    /** This address with some parameters changed. An empty value removes one. */
    String linkWith(Map<String, String> changed) {
        Map<String, String> all = new TreeMap<>();
        parameters.forEach(parameter -> all.putIfAbsent(parameter.getKey(), parameter.getValue()));
        all.putAll(changed);
        return all.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isEmpty())
                .map(parameter -> encode(parameter.getKey()) + "=" + encode(parameter.getValue()))
                .collect(Collectors.joining("&", request.request().path() + "?", ""));
    }

    private long position(String name, long byDefault) {
        String text = get(name);
        if (text == null) {
            return byDefault;
        }
        if (!definition.isCounted()) {
            return Parameters.instant(name, text, zone);
        }
        if (!text.matches("\\d{1,15}")) {
            throw new InvalidField(name, "must be an index for a count window, got " + InvalidField.quote(text));
        }
        return Long.parseLong(text);
    }

    private String textOf(long position) {
        return definition.isCounted()
                ? Long.toString(position)
                : Instant.ofEpochMilli(position).toString();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
