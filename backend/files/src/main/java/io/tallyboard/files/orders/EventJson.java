package io.tallyboard.files.orders;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.EventReader;
import io.tallyboard.core.json.Field;
import io.tallyboard.core.json.Json;
import io.tallyboard.files.group.Part;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.table.JsonRecords;
import io.tallyboard.files.value.CurrencySigns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * JSON in the form that the server takes, read by the server's own reader. If its objects have {@code items}, {@code
 * type}, {@code version} or {@code event_id} they are whole events; if not, they are rows like any other file's.
 */
final class EventJson {
    private static final int SAMPLED = 200;
    private static final int BATCH = 4_096;
    private static final List<String> OF_WHOLE_EVENTS = List.of("items", "type", "version", "event_id");
    private static final Pattern ITEM_NAME = Pattern.compile("items\\.(name|title|product_name)");

    private final JsonRecords records;
    private final Set<String> paths = new LinkedHashSet<>();
    private final List<JsonNode> sample = new ArrayList<>();
    private final Map<String, Boolean> keptByName = new LinkedHashMap<>();

    EventJson(JsonRecords records) {
        this.records = records;
        records.read(new JsonRecords.Visitor() {
            @Override
            public boolean record(JsonParser parser, long line) throws IOException {
                sample.add(Json.MAPPER.readTree(parser));
                return sample.size() < SAMPLED;
            }

            @Override
            public void broken(long line, String reason) {}
        });
        sample.forEach(record -> addPaths("", record));
    }

    /** Whether the first records use our names, and none that only the reader of tables would make use of. */
    boolean usesOurNames() {
        if (!paths.contains("timestamp")) {
            return false;
        }
        boolean exported = sample.stream().allMatch(record -> record.has("type") && record.has("items"));
        if (exported || paths.contains("version") || paths.contains("event_id")) {
            return true;
        }
        boolean foreignNames = Stream.of(Role.USER_ID, Role.CATEGORY, Role.PRODUCT, Role.QUANTITY, Role.CURRENCY)
                .filter(role -> !has(role.label()))
                .anyMatch(role -> paths.stream().anyMatch(path -> isUsualFor(role, path)));
        return !foreignNames;
    }

    Optional<String> firstCurrency() {
        return sample.stream()
                .flatMap(record ->
                        CurrencySigns.meaningsOf(record.path("currency").asText()).stream())
                .findFirst();
    }

    List<String> columns() {
        return paths.stream()
                .filter(path -> !path.equals("items"))
                .map(path -> path.replaceFirst("^items\\.", "items[]."))
                .toList();
    }

    Map<String, String> mapping() {
        Map<String, String> mapping = new LinkedHashMap<>();
        for (Role role : Role.values()) {
            if (has(role.label()) && Field.named(role.label()) != Field.OTHER) {
                mapping.put(role.label(), paths.contains(role.label()) ? role.label() : "items[]." + role.label());
            }
        }
        return mapping;
    }

    /** The names of the other fields that were met and not stored. */
    List<String> passedOver() {
        return keptByName.keySet().stream()
                .filter(name -> !keptByName.getOrDefault(name, true))
                .toList();
    }

    /** Returns false, part way, if the records turn out to need the more forgiving reader of tables. */
    boolean readInto(Rows rows, EventRules rules, Set<String> kept, long now) {
        boolean whole = OF_WHOLE_EVENTS.stream().anyMatch(paths::contains);
        Predicate<String> keeps =
                name -> kept.contains(name) || (whole ? !ColumnNames.isPersonal(name) : ColumnNames.isHarmless(name));
        Feeder feeder = new Feeder(rows, rules, now, whole, name -> remembered(name, keeps));
        records.read(feeder);
        return feeder.suits && feeder.flush();
    }

    private boolean remembered(String name, Predicate<String> keeps) {
        Boolean known = keptByName.get(name);
        if (known != null) {
            return known;
        }
        boolean kept = keeps.test(name);
        if (keptByName.size() < BATCH) {
            keptByName.put(name, kept);
        }
        return kept;
    }

    private boolean has(String field) {
        return paths.contains(field) || paths.contains("items." + field);
    }

    private static boolean isUsualFor(Role role, String path) {
        return role.rankOf(path.replaceFirst("^items\\.", "")) >= 0
                || (role == Role.PRODUCT && ITEM_NAME.matcher(path).matches());
    }

    private void addPaths(String prefix, JsonNode node) {
        if (node.isArray()) {
            node.forEach(element -> addPaths(prefix, element));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            paths.add(prefix + field.getKey());
            addPaths(prefix + field.getKey() + ".", field.getValue());
        }
    }

    private static final class Feeder implements JsonRecords.Visitor {
        private final Rows rows;
        private final EventRules rules;
        private final boolean whole;
        private final Predicate<String> keeps;
        private final EventView view = new EventView();

        private Submission batch;
        private EventReader reader;
        private int records;
        private boolean suits = true;

        Feeder(Rows rows, EventRules rules, long now, boolean whole, Predicate<String> keeps) {
            this.rows = rows;
            this.rules = rules;
            this.whole = whole;
            this.keeps = keeps;
            batch = new Submission(now, BATCH);
            reader = new EventReader(batch, rules, Source.IMPORT, keeps);
        }

        @Override
        public boolean record(JsonParser parser, long line) throws IOException {
            reader.read(parser, (int) line);
            suits = ++records % BATCH != 0 || flush();
            return suits;
        }

        @Override
        public void broken(long line, String reason) {
            rows.refusals().add(new Refusal(line, null, "json", reason));
        }

        boolean flush() {
            Batch events = batch.events();
            int refused = batch.refusals().count();
            if (whole ? records <= BATCH && refused > events.size() : refused > 0) {
                return false;
            }
            for (int row = 0; row < events.size(); row++) {
                rows.add(view.moveTo(events, row), batch.lineOf(row), whole ? Part.WHOLE : Part.LINE);
            }
            rows.refusals().addAll(batch.refusals());
            batch = new Submission(batch.receivedAt(), events.sizeInBytes() + BATCH);
            reader = new EventReader(batch, rules, Source.IMPORT, keeps);
            return true;
        }
    }
}
