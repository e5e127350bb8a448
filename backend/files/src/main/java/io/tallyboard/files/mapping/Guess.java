package io.tallyboard.files.mapping;

import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.Table;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out a {@link Mapping}: first what the user named, then the usual names among the columns that are left. */
final class Guess {
    private static final Pattern ITEM_FIELD =
            Pattern.compile("(?i)(?:[^\\[]*\\.)?(?:(?:line|order)[_ ]?)?(?:items|lines|products|cart)\\[]\\.([^\\[]+)");
    private static final Pattern TIME_OF_DAY = Pattern.compile(
            "(?i)([上下]午 ?)?\\d{1,2}([:.h时]\\d\\d(?![./]\\d{4})|\\h?[ap]m).*|0([.,]\\d+)?|\\d{3,4}|\\d{6}");

    private final Table table;
    private final List<String> columns;
    private final Map<Role, String> named;
    private final Map<Role, Integer> chosen = new EnumMap<>(Role.class);

    Guess(Table table, FileOptions options) {
        this.table = table;
        this.columns = table.columns();
        this.named = options.mapped();
    }

    Mapping mapping() {
        named.forEach(this::takeNamed);
        Mapping.Layout layout = layout();
        if (layout == Mapping.Layout.OWN_EXPORT) {
            Arrays.stream(Role.values()).forEach(role -> offer(role, columns.indexOf(role.label())));
        }
        if (Mapping.isShopifyExport(columns)) {
            guessShopify(layout);
        }
        guessTime();
        guessMoney();
        guessType();
        for (Role role :
                List.of(Role.ORDER_ID, Role.USER_ID, Role.CATEGORY, Role.PRODUCT, Role.QUANTITY, Role.CURRENCY)) {
            offer(role, best(role));
        }
        return new Mapping(columns, chosen, layout);
    }

    private void takeNamed(Role role, String name) {
        int plus = name.lastIndexOf('+');
        if (role == Role.TIMESTAMP && plus > 0 && !columns.contains(name)) {
            chosen.put(role, Mapping.require(columns, name.substring(0, plus)));
            chosen.put(Role.TIME_OF_DAY, Mapping.require(columns, name.substring(plus + 1)));
        } else if (!name.isEmpty()) {
            chosen.put(role, Mapping.require(columns, name));
        }
    }

    private Mapping.Layout layout() {
        if (columns.equals(Mapping.EXPORT_COLUMNS)) {
            return Mapping.Layout.OWN_EXPORT;
        }
        int subtotal = ColumnNames.find(columns, "Subtotal");
        // The upload page sends back the mapping it was shown, which must not change how the file is read.
        boolean ownMoney = chosen.containsKey(Role.AMOUNT)
                ? chosen.get(Role.AMOUNT) != subtotal
                : chosen.containsKey(Role.UNIT_PRICE);
        boolean complete = subtotal != Mapping.NONE && ColumnNames.find(columns, "Lineitem price") != Mapping.NONE;
        return Mapping.isShopifyExport(columns) && complete && !ownMoney ? Mapping.Layout.SHOPIFY : Mapping.Layout.ROWS;
    }

    private void guessShopify(Mapping.Layout layout) {
        int id = ColumnNames.find(columns, "Id");
        // Id is on an order's first row alone, so it will not do where the other rows carry money.
        boolean idWillDo = layout == Mapping.Layout.SHOPIFY || !named.containsKey(Role.UNIT_PRICE);
        if (id != Mapping.NONE && idWillDo && !table.sample(id).isEmpty()) {
            offer(Role.ORDER_ID, id);
        }
        offer(Role.ORDER_ID, ColumnNames.find(columns, "Name"));
        if (layout == Mapping.Layout.SHOPIFY) {
            offer(Role.AMOUNT, ColumnNames.find(columns, "Subtotal"));
            offer(Role.UNIT_PRICE, ColumnNames.find(columns, "Lineitem price"));
        }
    }

    private void guessTime() {
        if (named.containsKey(Role.TIMESTAMP) && chosen.containsKey(Role.TIMESTAMP)) {
            return;
        }
        int clock = best(Role.TIME_OF_DAY);
        List<String> times = clock == Mapping.NONE ? List.of() : table.sample(clock);
        if (mostOf(times, TIME_OF_DAY.asMatchPredicate())) {
            offer(Role.TIME_OF_DAY, clock);
        } else if (mostOf(times, time -> time.contains(":")) && !holdsTimes(best(Role.TIMESTAMP))) {
            offer(Role.TIMESTAMP, clock);
        }
        offer(Role.TIMESTAMP, best(Role.TIMESTAMP));
        if (!chosen.containsKey(Role.TIMESTAMP)) {
            throw new FileProblem("No column was recognised as the order's time. Name it with --map timestamp=COLUMN.");
        }
    }

    private boolean holdsTimes(int column) {
        return column != Mapping.NONE && mostOf(table.sample(column), date -> date.contains(":"));
    }

    private void guessMoney() {
        if (chosen.containsKey(Role.AMOUNT) || chosen.containsKey(Role.UNIT_PRICE)) {
            return;
        }
        List<Integer> amounts = named.containsKey(Role.AMOUNT) ? List.of() : candidates(Role.AMOUNT);
        List<Integer> prices = named.containsKey(Role.UNIT_PRICE) ? List.of() : candidates(Role.UNIT_PRICE);
        if (Stream.concat(amounts.stream(), prices.stream()).anyMatch(this::isOfAnItem)) {
            amounts = amounts.stream().filter(this::isOfAnItem).toList();
            prices = prices.stream().filter(this::isOfAnItem).toList();
        }
        Role role = amounts.isEmpty() ? Role.UNIT_PRICE : Role.AMOUNT;
        List<Integer> money = amounts.isEmpty() ? prices : amounts;
        if (money.isEmpty()) {
            throw new FileProblem("No column was recognised as money."
                    + " Name it with --map amount=COLUMN, or with --map unit_price=COLUMN.");
        }
        if (money.size() > 1) {
            String names =
                    money.stream().map(columns::get).map(InvalidField::quote).collect(Collectors.joining(" or "));
            throw new FileProblem(
                    "The %s could be %s. Choose with --map %s=COLUMN.".formatted(role.label(), names, role.label()));
        }
        offer(role, money.get(0));
        // In our own field names, each row may give either.
        if (columns.get(money.get(0)).endsWith("amount")) {
            prices.stream()
                    .filter(price -> columns.get(price).endsWith("unit_price"))
                    .forEach(price -> offer(Role.UNIT_PRICE, price));
        }
        offer(Role.ORDER_DISCOUNT, columns.indexOf(Role.ORDER_DISCOUNT.label()));
    }

    /** "Type" often means a kind of product or payment, so it is taken only if its values are ours. */
    private void guessType() {
        int type = best(Role.TYPE);
        if (type != Mapping.NONE && mostOf(table.sample(type), TypeWords::isKnown)) {
            offer(Role.TYPE, type);
        }
        if (chosen.containsKey(Role.TYPE)) {
            offer(Role.EVENT_ID, best(Role.EVENT_ID));
        }
    }

    private void offer(Role role, int column) {
        if (column != Mapping.NONE && !named.containsKey(role)) {
            chosen.putIfAbsent(role, column);
        }
    }

    private int best(Role role) {
        return candidates(role).stream().findFirst().orElse(Mapping.NONE);
    }

    private List<Integer> candidates(Role role) {
        return IntStream.range(0, columns.size())
                .boxed()
                .filter(column -> !chosen.containsValue(column) && rank(role, columns.get(column)) >= 0)
                .sorted(Comparator.comparingInt(column -> rank(role, columns.get(column))))
                .toList();
    }

    private boolean isOfAnItem(int column) {
        return ITEM_FIELD.matcher(columns.get(column)).matches();
    }

    /** A JSON path goes by all its words ({@code customer.id}), or by those after {@code items[]} or {@code order}. */
    private static int rank(Role role, String column) {
        Matcher item = ITEM_FIELD.matcher(column);
        if (item.matches()) {
            String field = item.group(1).matches("(?i)name|title") ? "product name" : item.group(1);
            return role.belongsToALine() ? role.rankOf(field) : -1;
        }
        int whole = column.contains("[]") ? -1 : role.rankOf(column);
        return whole >= 0 || column.contains("[]")
                ? whole
                : role.rankOf(column.replaceFirst("(?i)^(order|data)\\.", ""));
    }

    private static boolean mostOf(List<String> values, Predicate<String> test) {
        return values.stream().filter(test).count() * 2 > values.size();
    }
}
