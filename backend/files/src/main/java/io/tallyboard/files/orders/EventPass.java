package io.tallyboard.files.orders;

import com.fasterxml.jackson.core.JsonParser;
import io.tallyboard.core.event.Batch;
import io.tallyboard.core.event.EventRules;
import io.tallyboard.core.event.EventView;
import io.tallyboard.core.event.Refusal;
import io.tallyboard.core.event.Refusals;
import io.tallyboard.core.event.Source;
import io.tallyboard.core.event.Submission;
import io.tallyboard.core.json.EventReader;
import io.tallyboard.files.group.Part;
import io.tallyboard.files.group.Rows;
import io.tallyboard.files.mapping.ColumnNames;
import io.tallyboard.files.table.JsonRecords;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One reading of JSON in the form that the server takes, by the server's own reader, into {@link Rows}. */
final class EventPass {
    private static final int SLICE_BYTES = 160_000;
    private static final int MAX_NAMES = 4_096;

    private final Rows rows;
    private final EventRules rules;
    private final boolean whole;
    private final Set<String> kept;
    private final long now;
    private final Set<String> passedOver = new LinkedHashSet<>();
    private final EventView event = new EventView();
    private boolean started;

    /** @param whole whether the records are whole events, not rows of orders */
    EventPass(Rows rows, EventRules rules, boolean whole, Set<String> kept, long now) {
        this.rows = rows;
        this.rules = rules;
        this.whole = whole;
        this.kept = kept;
        this.now = now;
    }

    /** Returns false, part way, if the records turn out to need the more forgiving reader of tables. */
    boolean run(JsonRecords records) {
        return records.readInParts(Slice::new, this::take);
    }

    /** The names of the other fields that were met and not stored. */
    List<String> passedOver() {
        return List.copyOf(passedOver);
    }

    private boolean take(Slice slice, long linesBefore) {
        Batch events = slice.read.events();
        int refused = slice.read.refusals().count();
        if (whole ? !started && refused > events.size() : refused > 0) {
            return false;
        }
        started = true;
        for (int row = 0; row < events.size(); row++) {
            rows.add(event.moveTo(events, row), linesBefore + slice.read.lineOf(row), whole ? Part.WHOLE : Part.LINE);
        }
        refuse(slice.read.refusals(), linesBefore);
        refuse(slice.broken, linesBefore);
        slice.keptByName.forEach((name, isKept) -> {
            if (!isKept && passedOver.size() < MAX_NAMES) {
                passedOver.add(name);
            }
        });
        return true;
    }

    private void refuse(Refusals refusals, long linesBefore) {
        List<Refusal> listed = refusals.byLine();
        for (Refusal one : listed) {
            rows.refusals().add(new Refusal(linesBefore + one.line(), one.orderId(), one.field(), one.message()));
        }
        rows.refusals().countUnlisted(refusals.count() - listed.size());
    }

    private boolean keeps(String name) {
        return kept.contains(name) || (whole ? !ColumnNames.isPersonal(name) : ColumnNames.isHarmless(name));
    }

    /** Some records, read on whichever thread. */
    private final class Slice implements JsonRecords.Visitor {
        private final Submission read = new Submission(now, SLICE_BYTES);
        private final Refusals broken = new Refusals();
        private final Map<String, Boolean> keptByName = new LinkedHashMap<>();
        private final EventReader reader = new EventReader(read, rules, Source.IMPORT, this::isKept);

        @Override
        public boolean record(JsonParser parser, long line) throws IOException {
            reader.read(parser, (int) line);
            return true;
        }

        @Override
        public void broken(long line, String reason) {
            broken.add(new Refusal(line, null, "json", reason));
        }

        private boolean isKept(String name) {
            return keptByName.size() < MAX_NAMES
                    ? keptByName.computeIfAbsent(name, EventPass.this::keeps)
                    : keeps(name);
        }
    }
}
