package io.tallyboard.files.orders;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.tallyboard.core.event.AttributesDraft;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.NumberField;
import io.tallyboard.core.json.Field;
import io.tallyboard.core.json.Json;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.value.DecimalMark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The columns that become attributes: those asked for, and the few that are sure to say nothing of a person. */
final class KeptColumns {
    /** No leading zero and not too long, so that codes and ids stay text. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,14})([.,]\\d{1,20})?");

    private final Map<String, Integer> columnByName = new LinkedHashMap<>();
    private final List<Integer> harmless = new ArrayList<>();
    private final int jsonColumn;

    KeptColumns(Mapping mapping, Set<String> asked) {
        jsonColumn = mapping.of(Role.ATTRIBUTES);
        List<String> columns = mapping.columns();
        asked.forEach(name -> columnByName.put(name, ColumnNames.find(columns, name)));
        columnByName.values().removeIf(column -> column == Mapping.NONE);
        for (int column = 0; column < columns.size(); column++) {
            if (ColumnNames.isHarmless(columns.get(column)) && !mapping.used().contains(column)) {
                harmless.add(column);
                if (!columnByName.containsValue(column)) {
                    columnByName.putIfAbsent(columns.get(column), column);
                }
            }
        }
    }

    Map<String, Integer> columnByName() {
        return columnByName;
    }

    /** Unlike the columns asked for, these are the same on every reading of a file. */
    List<Integer> harmless() {
        return harmless;
    }

    void read(Cells row, DecimalMark mark, AttributesDraft attributes) {
        if (!columnByName.isEmpty()) {
            columnByName.forEach((name, column) -> {
                if (!row.isEmpty(column)) {
                    attributes.put(name, value(row.text(column), row.isNumber(column) ? DecimalMark.POINT : mark));
                }
            });
        }
        if (!row.isEmpty(jsonColumn)) {
            readJson(row.text(jsonColumn), attributes);
        }
    }

    private static Object value(String text, DecimalMark mark) {
        char thousands = mark == DecimalMark.POINT ? ',' : '.';
        if (text.charAt(0) <= '9'
                && text.indexOf(thousands) < 0
                && NUMBER.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.'));
        }
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? Boolean.valueOf(text) : text;
    }

    private static void readJson(String json, AttributesDraft attributes) {
        JsonNode object;
        try {
            object = Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new InvalidField("attributes", "must be a JSON object, got " + InvalidField.quote(json));
        }
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (Field.named(name) != Field.OTHER || ColumnNames.isPersonal(name)) {
                continue;
            }
            if (value.isNumber()) {
                attributes.put(name, NumberField.parse(name, value.asText()));
            } else if (value.isBoolean() || value.isTextual()) {
                attributes.put(name, value.isBoolean() ? value.booleanValue() : value.textValue());
            }
        }
    }
}
