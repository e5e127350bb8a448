package io.tallyboard.files.mapping;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.Table;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Which of a table's columns is read as which field. */
public final class Mapping {
    public static final int NONE = -1;

    /** The header of our own CSV export, whose cells need no guessing and no repair. */
    public static final List<String> EXPORT_COLUMNS = List.of(
            "type",
            "order_id",
            "event_id",
            "timestamp",
            "user_id",
            "version",
            "category",
            "product",
            "quantity",
            "amount",
            "attributes");

    private final List<String> columns;
    private final Map<Role, Integer> chosen;
    private final Layout layout;

    public enum Layout {
        /** A row is a line of an order. */
        ROWS,
        /** What {@code export} wrote. */
        OWN_EXPORT,
        /** Shopify's full order export: an order's goods are worked out from its first row. */
        SHOPIFY
    }

    Mapping(List<String> columns, Map<Role, Integer> chosen, Layout layout) {
        this.columns = columns;
        this.chosen = chosen;
        this.layout = layout;
    }

    /** Takes what the options name, and the usual names for the rest. Throws if that does not settle it. */
    public static Mapping of(Table table, FileOptions options) {
        return new Guess(table, options).mapping();
    }

    public List<String> columns() {
        return columns;
    }

    public Layout layout() {
        return layout;
    }

    /** The column's position, or {@link #NONE}. */
    public int of(Role role) {
        return chosen.getOrDefault(role, NONE);
    }

    public boolean has(Role role) {
        return of(role) != NONE;
    }

    public String nameOf(Role role) {
        return has(role) ? columns.get(of(role)) : "";
    }

    /** The position of a column that the user named. Throws if there is none. */
    public int require(String column) {
        return require(columns, column);
    }

    public Collection<Integer> used() {
        return chosen.values();
    }

    public boolean isShopifyExport() {
        return isShopifyExport(columns);
    }

    /** Such a file's orders go by their names, so they cannot be matched with those that Shopify's webhooks bring. */
    public boolean isShopifyExportWithoutId() {
        return isShopifyExport() && !ColumnNames.key(nameOf(Role.ORDER_ID)).equals("id");
    }

    /** Each field with its column, in the form that {@code --map} takes. */
    public Map<String, String> describe() {
        Map<String, String> described = new LinkedHashMap<>();
        for (Role role : chosen.keySet()) {
            if (role == Role.TIME_OF_DAY) {
                described.put(Role.TIMESTAMP.label(), nameOf(Role.TIMESTAMP) + "+" + nameOf(role));
            } else if (role != Role.ATTRIBUTES) {
                described.put(role.label(), nameOf(role));
            }
        }
        return described;
    }

    /** The status and refund columns that nothing reads. */
    public List<String> passedOver(FileOptions options) {
        Set<Integer> read = new HashSet<>(used());
        options.conditions().forEach(condition -> read.add(require(condition.column())));
        return IntStream.range(0, columns.size())
                .filter(column -> !read.contains(column))
                .mapToObj(columns::get)
                .filter(ColumnNames::isStatusOrRefund)
                .toList();
    }

    static boolean isShopifyExport(List<String> columns) {
        return ColumnNames.find(columns, "Name") != NONE && ColumnNames.find(columns, "Lineitem name") != NONE;
    }

    static int require(List<String> columns, String name) {
        int column = ColumnNames.find(columns, name);
        if (column == NONE) {
            throw new FileProblem("The file has no column " + InvalidField.quote(name) + ".");
        }
        return column;
    }
}
