package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Limits;
import io.tallyboard.core.event.LineDraft;
import io.tallyboard.core.event.Money;
import io.tallyboard.files.group.Part;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.value.NumberColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads Shopify's order export so that an order comes to what its webhook gives: goods after discounts, before tax and
 * shipping, and without gift cards. Only an order's first row has its id and its sums; the others share its name.
 */
final class ShopifyPass extends Pass {
    private static final Pattern GIFT_CARD = Pattern.compile("(?i).*gift ?card.*");
    private static final Pattern TAX_RATE = Pattern.compile("(\\d{1,2}(\\.\\d{1,4})?) ?%");

    /** @param worth its price times its quantity, less its own discount */
    private record Item(LineDraft line, long worth) {}

    /** What an order's first row says. Money is in units. */
    private record Order(long line, long time, long subtotal, long taxInSubtotal, long refunded) {}

    private final int nameColumn = column("Name");
    private final int taxNameColumn = column("Tax 1 Name");
    private final int taxableColumn = column("Lineitem taxable");
    private final int shippedColumn = column("Lineitem requires shipping");
    private final NumberColumn shipping = fields.number("Shipping");
    private final NumberColumn taxes = fields.number("Taxes");
    private final NumberColumn duties = fields.number("Duties");
    private final NumberColumn total = fields.number("Total");
    private final NumberColumn lineDiscount = fields.number("Lineitem discount");

    private final List<Item> items = new ArrayList<>();
    private @Nullable Order order;
    private String name = "";
    private long giftCards;

    ShopifyPass(Fields fields, Rows rows, EventRules rules, long now) {
        super(fields, rows, rules, now);
    }

    @Override
    void read(Cells row) {
        if (!row.isEmpty(fields.mapping.of(Role.AMOUNT))
                && (order == null || !row.text(nameColumn).equals(name))) {
            finish();
            name = row.text(nameColumn);
            open(row);
        } else if (!row.text(nameColumn).equals(name)) {
            remark("Line items apart from their order's first row, whose money counts but under no product");
            return;
        }
        if (order != null) {
            readItem(row);
        }
    }

    @Override
    void finish() {
        Order finished = order;
        order = null;
        if (finished == null) {
            return;
        }
        try {
            addOrder(finished);
        } catch (InvalidField invalid) {
            refuse(finished.line, invalid);
        }
    }

    private void open(Cells row) {
        draft.clear();
        items.clear();
        giftCards = 0;
        if (!fields.filter.takes(row)) {
            remark("Orders left out by --where");
            return;
        }
        if (fields.dates.isEmptyIn(row) && row.isEmpty(fields.mapping.of(Role.ORDER_ID))) {
            remark(TOTALS_LEFT_OUT);
            return;
        }
        fields.readOrderId(row, draft);
        if (fields.dates.isEmptyIn(row)) {
            throw new InvalidField("timestamp", "is empty");
        }
        long time = fields.dates.read(row);
        draft.setTime(time);
        fields.readBuyerAndAttributes(row, draft);
        long subtotal = units(fields.amount, row);
        draft.currency.set(fields.currency(row, fields.amount.currencies(), shopsCurrency));
        order = new Order(row.line(), time, subtotal, taxIn(subtotal, row), units(fields.refund, row));
    }

    /** The export does not say whether prices include tax, but then the total has none added. */
    private long taxIn(long subtotal, Cells row) {
        long tax = units(taxes, row);
        long shipped = units(shipping, row);
        if (tax == 0 || units(total, row) != subtotal + shipped + units(duties, row)) {
            return 0;
        }
        // Nor does it say whether shipping was taxed: the rate in the tax's name tells, by which sum it fits.
        Matcher percent = TAX_RATE.matcher(row.text(taxNameColumn));
        if (shipped == 0 || !percent.find()) {
            return tax;
        }
        BigDecimal rate = new BigDecimal(percent.group(1));
        long ofShipping = taxIncludedIn(shipped, rate);
        long ofGoods = taxIncludedIn(subtotal, rate);
        return Math.abs(tax - ofGoods - ofShipping) < Math.abs(tax - ofGoods) ? tax - ofShipping : tax;
    }

    private void readItem(Cells row) {
        BigDecimal count = fields.quantity.read(row) ? fields.quantity.value() : BigDecimal.ONE;
        BigDecimal price = fields.unitPrice.read(row) ? fields.unitPrice.value() : BigDecimal.ZERO;
        long worth = Math.max(0, units("unit_price", price.multiply(count)) - units(lineDiscount, row));
        if (isGiftCard(row)) {
            giftCards += worth;
            return;
        }
        LineDraft line = draft.basket.addItem();
        items.add(new Item(line, worth));
        fields.readNames(row, line);
        line.quantity.set(count);
    }

    private boolean isGiftCard(Cells row) {
        return row.text(taxableColumn).equalsIgnoreCase("false")
                && row.text(shippedColumn).equalsIgnoreCase("false")
                && GIFT_CARD.matcher(row.text(fields.mapping.of(Role.PRODUCT))).matches();
    }

    private void addOrder(Order finished) {
        if (items.isEmpty() && giftCards > 0) {
            remark("Orders of gift cards alone, which are not sales");
            return;
        }
        long beforeTax = Math.max(0, finished.subtotal - giftCards);
        long listed = items.stream().mapToLong(Item::worth).sum();
        if (listed < beforeTax || items.isEmpty()) {
            items.add(new Item(draft.basket.addItem(), beforeTax - listed));
        }
        long goods = Math.max(0, beforeTax - finished.taxInSubtotal);
        share(goods);
        rows.add(draft, finished.line, Part.WHOLE);
        if (finished.refunded > 0 && goods > 0) {
            draft.setType(EventType.REFUND);
            draft.eventId.set(refundId(finished.time));
            share(Math.min(goods, finished.refunded));
            rows.add(draft, finished.line, Part.WHOLE);
        }
    }

    private void share(long money) {
        long[] worths = items.stream().mapToLong(Item::worth).toArray();
        long[] shares = money == 0 ? new long[worths.length] : Money.spread(money, worths);
        for (int i = 0; i < shares.length; i++) {
            items.get(i).line.amount.setUnits(shares[i]);
        }
    }

    private int column(String header) {
        return ColumnNames.find(fields.mapping.columns(), header);
    }

    private static long taxIncludedIn(long units, BigDecimal percent) {
        BigDecimal withTax = percent.add(BigDecimal.valueOf(100));
        return Money.units(Money.decimal(units).multiply(percent).divide(withTax, 2, RoundingMode.HALF_UP));
    }

    private static long units(NumberColumn column, Cells row) {
        return column.read(row) ? units("amount", column.value()) : 0;
    }

    private static long units(String field, BigDecimal money) {
        if (money.signum() < 0 || money.compareTo(Money.decimal(Limits.AMOUNT)) > 0) {
            throw new InvalidField(field, "must be from 0 to " + Limits.AMOUNT / Money.ONE + " in a Shopify export");
        }
        return Money.units(money);
    }
}
