package io.tallyboard.files.orders;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tallyboard.core.json.Field;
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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the first records of a JSON file show: whether it is in the form that the server takes, for an {@link EventPass}
 * to read. If its objects have {@code items}, {@code type}, {@code version} or {@code event_id} they are whole events; if
 * not, they are rows like any other file's.
 */
final class EventJson {
    private static final int SAMPLED = 200;
    private static final int MAX_PATHS_OF_A_RECORD = 2_000;
    private static final List<String> OF_WHOLE_EVENTS = List.of("items", "type", "version", "event_id");
    private static final Pattern ITEM_NAME = Pattern.compile("items\\.(name|title|product_name)");

    private final Set<String> paths = new LinkedHashSet<>();
    private final List<Sampled> sample = new ArrayList<>();

    EventJson(JsonRecords records) {
        records.read(new JsonRecords.Visitor() {
            @Override
            public boolean record(JsonParser parser, long line) throws IOException {
                Sampled record = new Sampled();
                record.read("", parser);
                sample.add(record);
                return sample.size() < SAMPLED;
            }

            @Override
            public void broken(long line, String reason) {}
        });
        sample.forEach(record -> paths.addAll(record.paths));
    }

    /** Whether the first records use our names, and none that only the reader of tables would make use of. */
    boolean usesOurNames() {
        if (!paths.contains("timestamp")) {
            return false;
        }
        boolean exported = sample.stream().allMatch(record -> record.paths.containsAll(List.of("type", "items")));
        if (exported || paths.contains("version") || paths.contains("event_id")) {
            return true;
        }
        boolean foreignNames = Stream.of(Role.USER_ID, Role.CATEGORY, Role.PRODUCT, Role.QUANTITY, Role.CURRENCY)
                .filter(role -> !has(role.label()))
                .anyMatch(role -> paths.stream().anyMatch(path -> isUsualFor(role, path)));
        return !foreignNames;
    }

    boolean hasWholeEvents() {
        return OF_WHOLE_EVENTS.stream().anyMatch(paths::contains);
    }

    Optional<String> firstCurrency() {
        return sample.stream()
                .flatMap(record -> CurrencySigns.meaningsOf(record.currency).stream())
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

    private boolean has(String field) {
        return paths.contains(field) || paths.contains("items." + field);
    }

    private static boolean isUsualFor(Role role, String path) {
        return role.rankOf(path.replaceFirst("^items\\.", "")) >= 0
                || (role == Role.PRODUCT && ITEM_NAME.matcher(path).matches());
    }

    /** What is kept of a record. A tree of it could take thirty times the memory of its text. */
    private static final class Sampled {
        final Set<String> paths = new LinkedHashSet<>();
        String currency = "";

        void read(String prefix, JsonParser parser) throws IOException {
            if (parser.isExpectedStartArrayToken()) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    read(prefix, parser);
                }
            } else if (parser.isExpectedStartObjectToken()) {
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    if (paths.size() < MAX_PATHS_OF_A_RECORD) {
                        paths.add(prefix + name);
                    }
                    parser.nextToken();
                    read(prefix + name + ".", parser);
                }
            } else if (prefix.equals("currency.")) {
                currency = parser.getValueAsString("");
            }
        }
    }
}
