package io.tallyboard.server.catalogue;

import io.tallyboard.core.bytes.HeapShares;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.TextField;
import io.tallyboard.core.shop.ProductNames;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.FileProblem;
import io.tallyboard.files.table.InputFile;
import io.tallyboard.files.table.SpreadsheetText;
import io.tallyboard.files.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a catalogue from a list of products and categories, or from either shop's product export. It will replace the
 * whole catalogue, so one bad row makes it throw {@link FileProblem}.
 */
final class ProductFile {
    static final int MAX_PRODUCTS = 200_000;
    static final long MAX_HEAP_BYTES = HeapShares.OF_THIS_PROCESS.catalogue();

    private static final Set<String> KNOWN_COLUMNS = Set.of(
            "product",
            "productname",
            "title",
            "name",
            "category",
            "categories",
            "productcategory",
            "producttype",
            "type",
            "handle",
            "urlhandle");

    /** WooCommerce parts a product's categories with commas, and puts a backslash before a comma in a name. */
    private static final Pattern BETWEEN_CATEGORIES = Pattern.compile("(?<!\\\\),");

    private record Variation(long line, String name, String parent) {}

    private final Table table;
    private final Map<String, String> categoryByProduct = new HashMap<>();
    private long heapBytes;

    /** What is kept only to find the categories of an export's variants. */
    private long notedBytes;

    private ProductFile(Table table) {
        this.table = table;
    }

    static Map<String, String> read(InputFile file) {
        ProductFile products =
                new ProductFile(Table.open(file, null, name -> KNOWN_COLUMNS.contains(ColumnNames.key(name))));
        if (products.has("Title") && products.has("Handle", "URL handle")) {
            products.readShopify();
        } else if (products.has("Name") && products.has("Categories")) {
            products.readWooCommerce();
        } else {
            products.readList();
        }
        if (products.categoryByProduct.isEmpty()) {
            throw new FileProblem("No row has both a product and a category. To empty the catalogue, send [].");
        }
        return products.categoryByProduct;
    }

    private void readList() {
        int product = required("product", "product name", "title", "name");
        int category = required("category", "product category", "product type");
        forEachRow(row -> {
            String name = clean(row.line(), "product", row.text(product));
            String its = clean(row.line(), "category", row.text(category));
            if (name.isEmpty()) {
                throw problem(row.line(), "product: is required");
            }
            String before = categoryByProduct.get(name);
            if (before != null && !its.isEmpty() && !its.equals(before)) {
                throw problem(
                        row.line(),
                        "product: " + InvalidField.quote(name) + " is already in " + InvalidField.quote(before));
            }
            add(row.line(), name, its);
        });
    }

    /**
     * Only a product's first row has its title and type; the other rows are variants and images. Webhooks name a line
     * by the title, and order exports by title and variant, so both names are entered.
     */
    private void readShopify() {
        int handle = required("Handle", "URL handle");
        int title = required("Title");
        int type = column("Type", "Custom Product Type");
        int standard = column("Product Category", "Standardized Product Type");
        if (type < 0 && standard < 0) {
            throw lacks("Type");
        }
        List<Integer> options = List.of(column("Option1 Value"), column("Option2 Value"), column("Option3 Value"));
        Map<String, Map.Entry<String, String>> byHandle = new HashMap<>();
        forEachRow(row -> {
            if (!row.isEmpty(title)) {
                String category = row.isEmpty(type) ? lastLevel(row.text(standard)) : row.text(type);
                note(row.text(handle), row.text(title) + category);
                byHandle.put(ColumnNames.key(row.text(handle)), Map.entry(row.text(title), category));
                addExported(row.line(), row.text(title), category);
            }
            Map.Entry<String, String> product = byHandle.get(ColumnNames.key(row.text(handle)));
            String variant = options.stream()
                    .map(row::text)
                    .filter(value -> !value.isEmpty())
                    .collect(Collectors.joining(" / "));
            if (product != null && !variant.isEmpty() && !variant.equals("Default Title")) {
                addExported(row.line(), product.getKey() + " - " + variant, product.getValue());
            }
        });
    }

    /** A variation has no categories. It names its parent, which may come later, by id or by SKU. */
    private void readWooCommerce() {
        int name = required("Name");
        int categories = required("Categories");
        int id = column("ID");
        int sku = column("SKU");
        int parent = column("Parent");
        Map<String, String> byReference = new HashMap<>();
        List<Variation> variations = new ArrayList<>();
        forEachRow(row -> {
            if (row.isEmpty(categories) && !row.isEmpty(parent)) {
                variations.add(new Variation(row.line(), row.text(name), row.text(parent)));
                note(row.text(name), row.text(parent));
            } else if (!row.isEmpty(categories)) {
                String first = BETWEEN_CATEGORIES.split(row.text(categories), 2)[0].replace("\\,", ",");
                note(row.text(id) + row.text(sku), first);
                byReference.put("id:" + row.text(id).replaceFirst("\\.0+$", ""), lastLevel(first));
                byReference.put(row.text(sku), lastLevel(first));
                addExported(row.line(), row.text(name), lastLevel(first));
            }
        });
        for (Variation variation : variations) {
            addExported(variation.line(), variation.name(), byReference.getOrDefault(variation.parent(), ""));
        }
    }

    /** A shop may have two products of one name. The first holds. */
    private void addExported(long line, String product, String category) {
        if (!category.equalsIgnoreCase("Uncategorized")) {
            add(
                    line,
                    ProductNames.decode(SpreadsheetText.unguard(product)),
                    ProductNames.decode(SpreadsheetText.unguard(category)));
        }
    }

    private void add(long line, String product, String category) {
        String name = clean(line, "product", product);
        String its = clean(line, "category", category);
        if (!name.isEmpty() && !its.isEmpty() && categoryByProduct.putIfAbsent(name, its) == null) {
            heapBytes += StoredCatalogue.heapOf(name, its);
            checkSize();
        }
    }

    private void note(String reference, String text) {
        notedBytes += StoredCatalogue.heapOf(reference, text);
        checkSize();
    }

    private void forEachRow(Consumer<Cells> reader) {
        table.read(List.of(), new Table.Visitor() {
            @Override
            public boolean row(Cells cells) {
                reader.accept(cells);
                return true;
            }

            @Override
            public void broken(long line, String reason) {
                throw problem(line, reason);
            }
        });
    }

    private boolean has(String... names) {
        return column(names) >= 0;
    }

    /** The first of these columns that the file has, or -1. */
    private int column(String... names) {
        return Stream.of(names)
                .mapToInt(name -> ColumnNames.find(table.columns(), name))
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(-1);
    }

    private int required(String... names) {
        if (!has(names)) {
            throw lacks(names[0]);
        }
        return column(names);
    }

    private FileProblem lacks(String column) {
        return new FileProblem(
                "There is no column or field \"" + column
                        + "\". Send products with their categories, or a product export of Shopify or WooCommerce with English column names.",
                table.columns());
    }

    /** Of "Clothing > Shirts", "Shirts". */
    private static String lastLevel(String path) {
        return path.replaceFirst("^.* > ", "");
    }

    private static String clean(long line, String field, String text) {
        try {
            return TextField.clean(field, text, Limits.NAME_LENGTH);
        } catch (InvalidField invalid) {
            throw problem(line, field + ": " + invalid.reason());
        }
    }

    private void checkSize() {
        if (Math.max(heapBytes, notedBytes) > MAX_HEAP_BYTES) {
            throw new FileProblem(
                    "These names take more than the %d MB of memory that a catalogue may have. Give the server a larger heap."
                            .formatted(MAX_HEAP_BYTES >> 20));
        }
        if (categoryByProduct.size() > MAX_PRODUCTS) {
            throw new FileProblem("A catalogue holds at most " + MAX_PRODUCTS + " products and variants.");
        }
    }

    private static FileProblem problem(long line, String cause) {
        return new FileProblem("Line " + line + ": " + cause + ". The catalogue is as it was.");
    }
}
