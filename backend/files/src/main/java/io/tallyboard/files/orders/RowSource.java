package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.group.Sequence;
import io.tallyboard.files.mapping.FileOptions;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import io.tallyboard.files.table.JsonRecords;
import io.tallyboard.files.table.Table;
import java.io.Closeable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the reader that suits a file, and reads it as often as it takes to settle how it is written. */
final class RowSource implements Closeable {
    /** These nearly always settle the dates and numbers, so that a large file is read in full only once. */
    private static final int FIRST_LOOK_ROWS = 10_000;

    private final InputFile file;
    private final FileOptions options;
    private final @Nullable EventRules shop;
    private final Sequence sequence;
    private final long now;

    private Rows rows;

    RowSource(InputFile file, FileOptions options, @Nullable EventRules shop, Sequence sequence, long now) {
        this.file = file;
        this.options = options;
        this.shop = shop;
        this.sequence = sequence;
        this.now = now;
        rows = new Rows(sequence, options.heapBytes());
    }

    Reading read() {
        return readAsEvents().orElseGet(this::readAsTable);
    }

    Rows rows() {
        return rows;
    }

    @Override
    public void close() {
        rows.close();
    }

    private Optional<Reading> readAsEvents() {
        boolean needsColumns =
                !options.mapped().isEmpty() || !options.conditions().isEmpty() || options.decimal() != null;
        boolean converts =
                shop != null && options.currency() != null && !shop.currency().equals(options.currency());
        if (needsColumns || converts || !file.isJson()) {
            return Optional.empty();
        }
        JsonRecords records = new JsonRecords(file);
        EventJson json = new EventJson(records);
        EventRules rules = rules(json::firstCurrency);
        EventRules inFilesZone = new EventRules(zone(), rules.currency(), rules.rates(), rules.anyDate());
        EventPass pass = new EventPass(rows, inFilesZone, json.hasWholeEvents(), options.kept(), now);
        if (!json.usesOurNames() || !pass.run(records)) {
            return Optional.empty();
        }
        List<String> notes = new ArrayList<>();
        if (!pass.passedOver().isEmpty()) {
            notes.add("Passed over: " + list(pass.passedOver()) + ". Give --keep FIELD to store one as an attribute.");
        }
        return Optional.of(new Reading(rules, json.columns(), json.mapping(), notes, false, false));
    }

    private Reading readAsTable() {
        Table table = Table.open(file, options.sheet(), options.expectedNames());
        try {
            return read(table);
        } catch (FileProblem problem) {
            throw new FileProblem(String.valueOf(problem.getMessage()), table.columns());
        }
    }

    private Reading read(Table table) {
        Mapping mapping = Mapping.of(table, options);
        Fields fields = new Fields(mapping, options, zone());
        EventRules rules = rules(() -> fields.firstCurrency(table));
        Pass pass = newPass(fields, rules);
        if (!pass.run(table, FIRST_LOOK_ROWS)) {
            fields.revise();
            pass = newPass(fields, rules);
            pass.run(table, Long.MAX_VALUE);
        }
        // A date read the right way round may bring its row's numbers to light, and with them more evidence.
        while (fields.settle()) {
            pass = newPass(fields, rules);
            pass.run(table, Long.MAX_VALUE);
        }
        List<String> notes = notesOn(mapping, fields);
        notes.addAll(pass.notes());
        boolean guessedAmount = mapping.has(Role.AMOUNT)
                && !mapping.nameOf(Role.AMOUNT).matches("(.*\\[].*)|amount")
                && !options.mapped().containsKey(Role.AMOUNT);
        return new Reading(
                rules, table.columns(), mapping.describe(), notes, guessedAmount, mapping.isShopifyExportWithoutId());
    }

    private Pass newPass(Fields fields, EventRules rules) {
        rows.close();
        rows = new Rows(sequence, options.heapBytes());
        return fields.mapping.layout() == Mapping.Layout.SHOPIFY
                ? new ShopifyPass(fields, rows, rules, now)
                : new LinePass(fields, rows, rules, now);
    }

    private List<String> notesOn(Mapping mapping, Fields fields) {
        List<String> notes = new ArrayList<>();
        if (mapping.layout() == Mapping.Layout.SHOPIFY) {
            notes.add("Read as a Shopify export: each order's goods after discounts, before tax and shipping.");
        }
        if (!mapping.has(Role.ORDER_ID)) {
            notes.add("No column is the order id, so each row is an order. Give --map order_id=COLUMN if one is.");
        }
        if (!mapping.has(Role.AMOUNT) && !mapping.has(Role.QUANTITY)) {
            notes.add("No column is the quantity, so it is 1 on every row. Give --map quantity=COLUMN if one is.");
        }
        List<String> passedOver = mapping.passedOver(options);
        if (!passedOver.isEmpty()) {
            notes.add("Status and refund columns passed over: " + list(passedOver)
                    + ". Give --where COLUMN=VALUE to choose rows, or --map refund=COLUMN to book refunds.");
        }
        Set<String> kept = fields.kept.columnByName().keySet();
        if (!kept.isEmpty()) {
            notes.add("Kept as attributes: " + list(kept) + ".");
        }
        options.kept().stream()
                .filter(name -> !kept.contains(name))
                .forEach(name -> notes.add("The file has no column " + InvalidField.quote(name) + " to keep."));
        return notes;
    }

    private ZoneId zone() {
        return Objects.requireNonNullElse(options.zone(), shop == null ? ZoneId.systemDefault() : shop.zone());
    }

    private EventRules rules(Supplier<Optional<String>> filesCurrency) {
        EventRules rules = shop;
        if (rules == null) {
            String currency =
                    Optional.ofNullable(options.currency()).or(filesCurrency).orElse("USD");
            rules = new EventRules(zone(), currency, Map.of());
        }
        return options.takesAnyDate() ? rules.withAnyDate() : rules;
    }

    private static String list(Collection<String> names) {
        return names.stream().limit(20).map(InvalidField::quote).collect(Collectors.joining(", "));
    }
}
