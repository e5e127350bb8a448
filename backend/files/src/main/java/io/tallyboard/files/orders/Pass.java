package io.tallyboard.files.orders;

import io.tallyboard.core.event.EventDraft;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.InvalidField;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Source;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.table.Cells;
import io.tallyboard.files.table.ReadAhead;
import io.tallyboard.files.table.Table;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One reading of a table, which turns its rows into {@link Rows}. What a row means is for a subclass to say. */
abstract class Pass implements Table.Visitor {
    static final String TOTALS_LEFT_OUT = "Totals rows and footers left out";

    final Fields fields;
    final Rows rows;
    final EventDraft draft;
    final String shopsCurrency;

    private final Map<String, Long> remarks = new LinkedHashMap<>();
    private long rowsLeft;

    Pass(Fields fields, Rows rows, EventRules rules, long now) {
        this.fields = fields;
        this.rows = rows;
        this.draft = new EventDraft(rules, Source.IMPORT, now);
        this.shopsCurrency = rules.currency();
    }

    /** Throws {@link InvalidField} to refuse the row. */
    abstract void read(Cells row);

    abstract void finish();

    /** Reads at most {@code limit} rows, and returns whether that was all of them. */
    final boolean run(Table table, long limit) {
        rowsLeft = limit;
        ReadAhead.read(table, fields.usedColumns(), this);
        finish();
        return rowsLeft > 0;
    }

    @Override
    public final boolean row(Cells row) {
        try {
            read(row);
        } catch (InvalidField invalid) {
            refuse(row.line(), invalid);
        }
        return --rowsLeft > 0;
    }

    @Override
    public final void broken(long line, String reason) {
        rows.refusals().add(new Refusal(line, null, "row", reason));
    }

    final void refuse(long line, InvalidField invalid) {
        rows.refusals().add(new Refusal(line, draft.orderId.value(), invalid.field(), invalid.reason()));
    }

    /** Counts a row of a kind that the user should hear of. */
    final void remark(String kind) {
        remarks.merge(kind, 1L, Long::sum);
    }

    final List<String> notes() {
        return remarks.entrySet().stream()
                .map(remark -> remark.getKey() + ": " + remark.getValue() + ".")
                .toList();
    }

    /** Refund rows of one order in one minute are one refund, in this file and in any that overlaps it. */
    final String refundId(long time) {
        return fields.dates.asWritten(time).truncatedTo(ChronoUnit.MINUTES).toString();
    }
}
