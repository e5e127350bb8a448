package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The lines of an {@link EventDraft}: its items, or else the one line that its top-level fields describe. */
public final class BasketDraft {
    private static final long INHERITED_BYTES = 2_048;
    private static final long INHERITED_BYTES_PER_ITEM = 32;

    /** The event's own {@code amount}, {@code category} and so on. */
    public final LineDraft whole = new LineDraft();

    /** Taken off the lines in proportion to their amounts. */
    public final NumberField discount = new NumberField("order_discount", Limits.AMOUNT, "must not be negative");

    /** Reused from event to event; only the first {@link #itemCount} belong to this one. */
    private final List<LineDraft> items = new ArrayList<>();

    private int itemCount;
    private int lineCount;

    BasketDraft() {}

    public LineDraft addItem() {
        checkRoomAfter(itemCount);
        if (itemCount == items.size()) {
            items.add(new LineDraft());
        }
        LineDraft item = items.get(itemCount++);
        item.clear();
        return item;
    }

    /** Works out every line's amount, and checks them against the event's own. */
    void settle() {
        lineCount = Math.max(1, itemCount);
        long total = 0;
        for (int i = 0; i < lineCount; i++) {
            line(i).settleAmount();
            total = withinLimit(total + line(i).amount.units());
        }
        if (discount.isPresent() && discount.units() > 0) {
            total = takeDiscountFrom(total);
        }
        if (itemCount > 0 && whole.amount.isPresent() && whole.amount.units() != total) {
            throw new InvalidField(
                    "amount",
                    "is %s but the items add up to %s; leave it out, or send order_discount"
                            .formatted(Money.format(whole.amount.units()), Money.format(total)));
        }
    }

    /** An activity may name what was looked at, but carries no money. */
    void settleWithoutMoney() {
        boolean namesSomething = whole.category.isPresent() || whole.product.isPresent();
        lineCount = Math.max(namesSomething ? 1 : 0, itemCount);
        for (int i = 0; i < lineCount; i++) {
            line(i).amount.setUnits(0);
        }
    }

    void convert(BigDecimal rate) {
        long total = 0;
        for (int i = 0; i < lineCount; i++) {
            NumberField amount = line(i).amount;
            amount.set(Money.decimal(amount.units()).multiply(rate));
            total = withinLimit(total + amount.units());
        }
    }

    /** A long category that thousands of short items inherit would take far more memory than its request did. */
    void checkInheritance() {
        long inheritedBytes = 0;
        for (int i = 0; i < itemCount; i++) {
            inheritedBytes += items.get(i).category.isPresent() ? 0 : whole.category.sizeInBytes();
        }
        if (inheritedBytes > INHERITED_BYTES + INHERITED_BYTES_PER_ITEM * itemCount) {
            throw new InvalidField("category", "is too long for so many items to inherit; give each item its own");
        }
    }

    void writeTo(ByteWriter out) {
        out.writeVarLong(lineCount);
        for (int i = 0; i < lineCount; i++) {
            line(i).writeTo(out, whole);
        }
    }

    void clear() {
        whole.clear();
        discount.clear();
        itemCount = 0;
    }

    private long takeDiscountFrom(long total) {
        if (discount.units() > total) {
            throw new InvalidField("order_discount", "is more than the lines add up to, " + Money.format(total));
        }
        long[] amounts = new long[lineCount];
        for (int i = 0; i < lineCount; i++) {
            amounts[i] = line(i).amount.units();
        }
        long[] shares = Money.spread(discount.units(), amounts);
        for (int i = 0; i < lineCount; i++) {
            line(i).amount.setUnits(amounts[i] - shares[i]);
        }
        return total - discount.units();
    }

    private LineDraft line(int index) {
        return itemCount == 0 ? whole : items.get(index);
    }

    static void checkRoomAfter(int lines) {
        if (lines == Limits.LINES) {
            throw new InvalidField("items", "must have at most " + Limits.LINES + " lines");
        }
    }

    static long withinLimit(long total) {
        if (total > Limits.AMOUNT) {
            throw new InvalidField("items", "must add up to at most " + Limits.AMOUNT / Money.ONE);
        }
        return total;
    }
}
