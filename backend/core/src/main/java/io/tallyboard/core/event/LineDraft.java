package io.tallyboard.core.event;

import io.tallyboard.core.bytes.ByteWriter;

/** One line of an {@link EventDraft}. Set its fields, and the draft settles its amount. */
public final class LineDraft {
    private static final String SEND_A_REFUND = "must not be negative; send a refund";

    // In units. Below these a product fits a long, and needs no BigDecimal.
    private static final long SMALL_QUANTITY = (1L << 20) * Money.ONE;
    private static final long SMALL_PRICE = 1L << 42;

    public final TextField category = new TextField("category", Limits.NAME_LENGTH);
    public final TextField product = new TextField("product", Limits.NAME_LENGTH);
    public final NumberField quantity = new NumberField("quantity", Limits.QUANTITY, SEND_A_REFUND);
    public final NumberField unitPrice = new NumberField("unit_price", Limits.AMOUNT, SEND_A_REFUND);
    public final NumberField amount = new NumberField("amount", Limits.AMOUNT, SEND_A_REFUND);

    LineDraft() {}

    /** Gives {@link #amount} its value: as sent, or else quantity times unit price, rounded once. */
    void settleAmount() {
        if (amount.isPresent()) {
            return;
        }
        if (!unitPrice.isPresent()) {
            throw new InvalidField("amount", "is required, or else unit_price");
        }
        long count = quantity.isPresent() ? quantity.units() : Money.ONE;
        boolean nothingToRound = count % Money.ONE == 0 && quantity.isInWholeUnits() && unitPrice.isInWholeUnits();
        if (nothingToRound && count < SMALL_QUANTITY && unitPrice.units() < SMALL_PRICE) {
            amount.setUnits(count / Money.ONE * unitPrice.units());
        } else {
            amount.set(quantity.isPresent() ? quantity.exact().multiply(unitPrice.exact()) : unitPrice.exact());
        }
    }

    /** A line without a category takes the one given for the whole event. */
    void writeTo(ByteWriter out, LineDraft whole) {
        (category.isPresent() ? category : whole.category).writeTo(out);
        product.writeTo(out);
        out.writeVarLong(quantity.isPresent() ? quantity.units() : Money.ONE);
        out.writeVarLong(amount.units());
    }

    void clear() {
        category.clear();
        product.clear();
        quantity.clear();
        unitPrice.clear();
        amount.clear();
    }
}
