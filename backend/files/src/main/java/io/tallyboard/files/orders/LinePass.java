package io.tallyboard.files.orders;

import com.dynatrace.hash4j.hashing.Hashing;
import io.tallyboard.core.bytes.ByteWriter;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventType;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.LineDraft;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.TextField;
import io.tallyboard.files.group.Part;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.mapping.Mapping;
import io.tallyboard.files.mapping.Role;
import io.tallyboard.files.mapping.TypeWords;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.value.NumberColumn;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a table in which each row is a line of an order or, if it is negative, of a refund. */
final class LinePass extends Pass {
    private static final Pattern TOTALS_WORD = Pattern.compile("(?iu)(grand |sub-? ?|daily |day )?"
            + "(totals?|sum|gesamt|gesamtsumme|zwischensumme|summe|totaal|totale|somme|合计|总计|小计|合計|總計|汇总) ?[:：]?");
    private static final Pattern TOTALS_LABEL = Pattern.compile(TOTALS_WORD.pattern() + "([ (]\\D*(\\(?\\d+ \\D*)?)?");
    private static final int DERIVED_ID_BYTES = 12;

    private final LineDraft line = draft.basket.whole;
    private final int orderIdColumn;
    private final int amountColumn;
    private final int discountColumn;
    private final int typeColumn;
    private final int versionColumn;
    private final int eventIdColumn;

    private final Part timedPart = fields.amountIsOrderTotal() ? Part.ORDER_TOTAL : Part.LINE;

    private boolean negative;
    private List<String> currenciesOfSign = List.of();
    /** A row of bare numbers: the sum of the rows above if it is the last, and otherwise a fault. */
    private @Nullable Refusal possibleSum;

    LinePass(Fields fields, Rows rows, EventRules rules, long now) {
        super(fields, rows, rules, now);
        orderIdColumn = fields.mapping.of(Role.ORDER_ID);
        amountColumn = fields.mapping.of(Role.AMOUNT);
        discountColumn = fields.mapping.of(Role.ORDER_DISCOUNT);
        typeColumn = fields.mapping.of(Role.TYPE);
        versionColumn = fields.mapping.of(Role.VERSION);
        eventIdColumn = fields.mapping.of(Role.EVENT_ID);
    }

    @Override
    void read(Cells row) {
        draft.clear();
        if (!fields.filter.takes(row)) {
            remark("Rows left out by --where");
            return;
        }
        boolean named = fields.readOrderId(row, draft);
        boolean timed = !fields.dates.isEmptyIn(row);
        long time = 0;
        try {
            time = timed ? fields.dates.read(row) : time;
        } catch (InvalidField notADate) {
            if (isTotalsOrFooter(row)) {
                return;
            }
            throw notADate;
        }
        if (timed ? isDatedSubtotal(row, named) : isTotalsOrFooter(row)) {
            return;
        }
        refusePossibleSum();
        if (!timed && !named) {
            readOrphan(row);
            return;
        }
        draft.setTime(time);
        readEvent(row, named, timed, time);
    }

    @Override
    void finish() {
        if (possibleSum != null) {
            remark(TOTALS_LEFT_OUT);
        }
    }

    private void readEvent(Cells row, boolean named, boolean timed, long time) {
        EventType type = row.isEmpty(typeColumn) ? EventType.ORDER : TypeWords.typeOf(row.text(typeColumn));
        fields.readBuyerAndAttributes(row, draft);
        fields.readNames(row, line);
        readVersion(row);
        if (!readMoney(row) && type != EventType.ACTIVITY) {
            addWithoutAmount(row, named, timed);
            return;
        }
        type = negative && type == EventType.ORDER ? EventType.REFUND : type;
        draft.setType(type);
        draft.currency.set(fields.currency(row, currenciesOfSign, shopsCurrency));
        if (type != EventType.ORDER && !timed) {
            throw new InvalidField("timestamp", "is empty, and a refund or an activity needs a time of its own");
        }
        boolean hasEventId = type != EventType.ORDER && fields.readId("event_id", row, eventIdColumn, draft.eventId);
        if (type == EventType.REFUND && !hasEventId) {
            draft.eventId.set(refundId(time));
        }
        boolean unnamed = type == EventType.ACTIVITY ? !hasEventId : !named;
        if (unnamed) {
            (type == EventType.ACTIVITY ? draft.eventId : draft.orderId).set(idFromContent(row, time));
        }
        if (unnamed && type != EventType.ACTIVITY && orderIdColumn != Mapping.NONE) {
            remark("Rows with no order id, which each count as an order or a refund of their own");
        }
        Part part = unnamed ? Part.UNNAMED : timed ? timedPart : Part.UNTIMED_LINE;
        boolean refunded = type == EventType.ORDER && timed && fields.refund.read(row) && !fields.refund.isZero();
        rows.add(draft, row.line(), part);
        if (refunded && !row.isRepeated(fields.mapping.of(Role.REFUND))) {
            draft.setType(EventType.REFUND);
            draft.eventId.set(refundId(time));
            draft.basket.discount.setUnits(0);
            fields.refund.copyTo(line.amount);
            rows.add(draft, row.line(), part);
        }
    }

    /** Returns false if the row has no money. */
    private boolean readMoney(Cells row) {
        negative = false;
        boolean counted = fields.quantity.read(row);
        if (counted) {
            fields.quantity.copyTo(line.quantity);
        }
        if (!row.isRepeated(discountColumn) && fields.discount.read(row)) {
            fields.discount.copyTo(draft.basket.discount);
        }
        if (!row.isRepeated(amountColumn) && fields.amount.read(row)) {
            fields.amount.copyTo(line.amount);
            negative = fields.amount.isNegative();
            currenciesOfSign = fields.amount.currencies();
            return true;
        }
        if (!fields.unitPrice.read(row)) {
            return false;
        }
        fields.unitPrice.copyTo(line.unitPrice);
        if (!counted && fields.mapping.has(Role.QUANTITY)) {
            remark("Rows with a price but no quantity, which count as one of their product");
        }
        boolean nothing = fields.unitPrice.isZero() || (counted && fields.quantity.isZero());
        negative = !nothing && fields.unitPrice.isNegative() != (counted && fields.quantity.isNegative());
        currenciesOfSign = fields.unitPrice.currencies();
        return true;
    }

    /** Some exports give an order's total on its first row, and only name the goods on the others. */
    private void addWithoutAmount(Cells row, boolean named, boolean timed) {
        if (amountColumn == Mapping.NONE) {
            throw new InvalidField("unit_price", "is empty");
        }
        if (named) {
            line.amount.setUnits(0);
            rows.add(draft, row.line(), timed ? Part.NO_AMOUNT : Part.CONTINUATION);
        } else if (!fields.mapping.isShopifyExport()) {
            throw new InvalidField("amount", "is empty");
        }
    }

    private void readVersion(Cells row) {
        if (!row.isEmpty(versionColumn)) {
            try {
                draft.setVersion(Long.parseLong(row.text(versionColumn)));
            } catch (NumberFormatException e) {
                throw new InvalidField(
                        "version", "must be an integer, got " + InvalidField.quote(row.text(versionColumn)));
            }
        }
    }

    /** For a row with neither an id nor a time. */
    private void readOrphan(Cells row) {
        if (fields.mapping.isShopifyExport() && row.isEmpty(amountColumn) && amountColumn != Mapping.NONE) {
            return;
        }
        InvalidField untimed = new InvalidField("timestamp", "is empty, and the row has no order id to take one from");
        if (row.texts().stream()
                .anyMatch(text -> text.chars().filter(Character::isLetter).count() > 3)) {
            throw untimed;
        }
        possibleSum = new Refusal(row.line(), null, untimed.field(), untimed.reason());
    }

    private void refusePossibleSum() {
        if (possibleSum != null) {
            rows.refusals().add(possibleSum);
            possibleSum = null;
        }
    }

    /** For a row with no date in it: whether it starts with a word such as "Total", or is one lone sentence. */
    private boolean isTotalsOrFooter(Cells row) {
        List<String> filled =
                row.texts().stream().filter(text -> !text.isEmpty()).toList();
        boolean sentence = filled.size() == 1 && filled.get(0).matches("(?s)(?=.*\\p{L}).*[ :：].*");
        if (sentence || TOTALS_LABEL.matcher(filled.get(0)).matches()) {
            remark(TOTALS_LEFT_OUT);
            return true;
        }
        return false;
    }

    /** Whether it is a day's sum: it has a date, and "Total" stands in place of its order id or beside an empty one. */
    private boolean isDatedSubtotal(Cells row, boolean named) {
        boolean ownExport = fields.mapping.layout() == Mapping.Layout.OWN_EXPORT;
        if (ownExport || orderIdColumn == Mapping.NONE || (named && row.hasDigit(orderIdColumn))) {
            return false;
        }
        List<String> labels = named ? List.of(row.text(orderIdColumn)) : row.texts();
        boolean subtotal = labels.stream().anyMatch(TOTALS_WORD.asMatchPredicate());
        if (subtotal) {
            remark(TOTALS_LEFT_OUT);
        }
        return subtotal;
    }

    /** From the values as read, not as written, so that the same row saved in another way gets the same id. */
    private String idFromContent(Cells row, long time) {
        ByteWriter content = new ByteWriter();
        content.writeLong(fields.dates.asWritten(time).toInstant(ZoneOffset.UTC).toEpochMilli());
        content.writeByte(negative ? 1 : 0);
        for (TextField text : List.of(draft.userId, line.category, line.product)) {
            content.writeText(Objects.requireNonNullElse(text.value(), ""));
        }
        for (NumberColumn number : List.of(fields.quantity, fields.unitPrice, fields.amount)) {
            content.writeText(
                    number.read(row) ? number.value().stripTrailingZeros().toString() : "");
        }
        fields.kept.harmless().forEach(column -> content.writeText(row.text(column)));
        // Stored ids depend on this hash, so it must stay.
        byte[] hash =
                Hashing.murmur3_128().hashBytesTo128Bits(content.toArray()).toByteArray();
        return "row-" + HexFormat.of().formatHex(hash, 0, DERIVED_ID_BYTES);
    }
}
