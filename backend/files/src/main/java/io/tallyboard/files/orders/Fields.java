package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.LineDraft;
import io.tallyboard.core.event.TextField;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.Table;
import io.tallyboard.files.value.CurrencySigns;
import io.tallyboard.files.value.DateColumn;
import io.tallyboard.files.value.NumberColumn;
import io.tallyboard.files.value.Texts;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the mapped cells of rows. It lasts through every pass over a file, learning how dates and numbers are written. */
final class Fields {
    final Mapping mapping;
    final RowFilter filter;
    final KeptColumns kept;
    final DateColumn dates;
    final NumberColumn amount;
    final NumberColumn unitPrice;
    final NumberColumn quantity;
    final NumberColumn discount;
    final NumberColumn refund;

    private final FileOptions options;
    private final Map<String, NumberColumn> numbers = new LinkedHashMap<>();
    private final NumberColumn money;
    private final List<String> currenciesInHeader;

    // The positions that every row needs, out of the mapping's way.
    private final int orderIdColumn;
    private final int userColumn;
    private final int categoryColumn;
    private final int productColumn;
    private final int currencyColumn;

    Fields(Mapping mapping, FileOptions options, ZoneId zone) {
        this.mapping = mapping;
        this.options = options;
        filter = new RowFilter(options.conditions(), mapping);
        kept = new KeptColumns(mapping, options.kept());
        dates = new DateColumn(
                mapping.of(Role.TIMESTAMP),
                mapping.of(Role.TIME_OF_DAY),
                mapping.nameOf(Role.TIMESTAMP),
                zone,
                options.dateOrder());
        amount = number(Role.AMOUNT);
        unitPrice = number(Role.UNIT_PRICE);
        quantity = number(Role.QUANTITY);
        discount = number(Role.ORDER_DISCOUNT);
        refund = number(Role.REFUND);
        money = mapping.has(Role.AMOUNT) ? amount : unitPrice;
        currenciesInHeader = ColumnNames.currenciesIn(mapping.nameOf(moneyRole()));
        orderIdColumn = mapping.of(Role.ORDER_ID);
        userColumn = mapping.of(Role.USER_ID);
        categoryColumn = mapping.of(Role.CATEGORY);
        productColumn = mapping.of(Role.PRODUCT);
        currencyColumn = mapping.of(Role.CURRENCY);
    }

    /** The reader of a number column that has no role, and that the file may lack. */
    NumberColumn number(String header) {
        return number(header, ColumnNames.find(mapping.columns(), header));
    }

    boolean amountIsOrderTotal() {
        return options.amountIsOrderTotal();
    }

    Set<Integer> usedColumns() {
        Set<Integer> used = new HashSet<>(mapping.used());
        used.addAll(filter.columns());
        used.addAll(kept.columnByName().values());
        return used;
    }

    /** Returns false if the row has none. */
    boolean readOrderId(Cells row, EventDraft draft) {
        return readId("order_id", row, orderIdColumn, draft.orderId);
    }

    void readBuyerAndAttributes(Cells row, EventDraft draft) {
        readId("user_id", row, userColumn, draft.userId);
        kept.read(row, money.assumedMark(), draft.attributes);
    }

    void readNames(Cells row, LineDraft line) {
        Texts.readName(row, categoryColumn, line.category);
        Texts.readName(row, productColumn, line.product);
    }

    boolean readId(String field, Cells row, int column, TextField target) {
        if (mapping.layout() != Mapping.Layout.OWN_EXPORT) {
            return Texts.readId(field, row, column, target);
        }
        Texts.readName(row, column, target);
        return !row.isEmpty(column);
    }

    /**
     * The row's currency: that of its currency cell, of {@code --currency}, or of a sign beside the money or in its
     * header, in that order. A sign with several meanings is the shop's if it can be. Null if nothing says.
     */
    @Nullable
    String currency(Cells row, List<String> ofSign, String shops) {
        if (!row.isEmpty(currencyColumn)) {
            String written = row.text(currencyColumn);
            return written.equals(shops) ? null : likeliest(CurrencySigns.meaningsOf(written), shops, written);
        }
        if (options.currency() != null) {
            return options.currency().equals(shops) ? null : options.currency();
        }
        return likeliest(ofSign.isEmpty() ? currenciesInHeader : ofSign, shops, null);
    }

    /** What the first rows say that the file's currency is. */
    Optional<String> firstCurrency(Table table) {
        Stream<String> cells = currencyColumn == Mapping.NONE ? Stream.of() : table.sample(currencyColumn).stream();
        Stream<String> signs =
                table.sample(mapping.of(moneyRole())).stream().map(text -> text.replaceAll("[-−+(),'\\p{Nd}\\h]", ""));
        return Stream.concat(
                        Stream.concat(cells, signs).flatMap(sign -> CurrencySigns.meaningsOf(sign).stream()),
                        currenciesInHeader.stream())
                .findFirst();
    }

    /** Goes by the rows read so far. Returns whether they must be read again. */
    boolean revise() {
        boolean changed = dates.revise();
        for (NumberColumn column : numbers.values()) {
            changed |= column.revise();
        }
        return changed;
    }

    /** Call it after the last row. Throws for what the file leaves open, and returns whether to read it again. */
    boolean settle() {
        List<NumberColumn> all = List.copyOf(numbers.values());
        all.forEach(column -> column.borrowFrom(all));
        dates.checkSettled();
        all.forEach(NumberColumn::checkSettled);
        return revise();
    }

    private Role moneyRole() {
        return mapping.has(Role.AMOUNT) ? Role.AMOUNT : Role.UNIT_PRICE;
    }

    private NumberColumn number(Role role) {
        return number(role.label(), mapping.of(role));
    }

    private NumberColumn number(String field, int column) {
        String header = column == Mapping.NONE ? field : mapping.columns().get(column);
        return numbers.computeIfAbsent(field, unused -> new NumberColumn(field, column, header, options.decimal()));
    }

    private static @Nullable String likeliest(List<String> meanings, String shops, @Nullable String otherwise) {
        if (meanings.isEmpty()) {
            return otherwise;
        }
        return meanings.contains(shops) ? null : meanings.get(0);
    }
}
