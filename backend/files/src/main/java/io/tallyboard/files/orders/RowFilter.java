package io.tallyboard.files.orders;

import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.table.Cells;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The {@code --where} conditions. Values for one column are alternatives; all columns must agree. Case is ignored. */
final class RowFilter {
    private final Map<Integer, List<FileOptions.Condition>> byColumn;

    RowFilter(List<FileOptions.Condition> conditions, Mapping mapping) {
        byColumn = conditions.stream().collect(Collectors.groupingBy(condition -> mapping.require(condition.column())));
    }

    Set<Integer> columns() {
        return byColumn.keySet();
    }

    boolean takes(Cells row) {
        return byColumn.isEmpty()
                || byColumn.entrySet().stream().allMatch(column -> meets(row.text(column.getKey()), column.getValue()));
    }

    private static boolean meets(String value, List<FileOptions.Condition> conditions) {
        List<FileOptions.Condition> matching = conditions.stream()
                .filter(condition -> condition.value().equalsIgnoreCase(value))
                .toList();
        return matching.isEmpty()
                ? conditions.stream().allMatch(FileOptions.Condition::negated)
                : matching.stream().noneMatch(FileOptions.Condition::negated);
    }
}
